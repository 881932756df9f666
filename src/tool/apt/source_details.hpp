// What `apt status` and `trust check` both give for one of apt's sources.
#pragma once

#include "repo/apt/admin/health.hpp"
#include "tool/cli/console.hpp"

namespace spxsign {

Json source_details(const apt::SourceHealth& source);

/// Warns of what is no failure yet: a lag that is tolerated, and what a report-only source would meet.
void warn_about_source(Console& console, const apt::SourceHealth& source);

} // namespace spxsign
