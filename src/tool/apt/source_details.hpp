// The JSON fields that `apt status` and `trust check` both give for one of apt's sources.
#pragma once

#include "repo/apt/admin/health.hpp"
#include "tool/cli/json.hpp"

namespace spxsign {

Json source_details(const apt::SourceHealth& source);

} // namespace spxsign
