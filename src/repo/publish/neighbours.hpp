// A client has one copy of a keyring. So the newest version that any suite publishes decides for all that the
// client uses.
#pragma once

#include "core/base/time.hpp"

#include <string>
#include <vector>

namespace spxsign {

/// A sentence for each suite under `root` that would be refused under another one's newer keyring. This only
/// advises, so a suite that cannot be read is passed over.
std::vector<std::string> suites_left_behind(const std::string& root, Time now);

} // namespace spxsign
