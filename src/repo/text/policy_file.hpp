// A log policy as people save it.
#pragma once

#include "core/format/log/policy.hpp"

namespace spxsign {

LogPolicy read_policy_file(const std::string& path);

} // namespace spxsign
