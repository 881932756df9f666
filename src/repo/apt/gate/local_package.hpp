// The signature beside a package that apt did not download.
#pragma once

#include "core/base/time.hpp"
#include "repo/apt/model/config.hpp"

namespace spxsign::apt {

/// Throws unless it holds as it would for `spxsign verify`, by apt's trust store alone.
void verify_local_package(const Config& config, const std::string& path, Time now);

} // namespace spxsign::apt
