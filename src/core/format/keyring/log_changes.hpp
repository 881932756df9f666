// What the roots should know of a change to a keyring's log policy.
#pragma once

#include "core/format/keyring/changes.hpp"

namespace spxsign {

void compare_log_policies(const std::optional<LogPolicy>& before, const std::optional<LogPolicy>& after,
                          KeyringChanges& found);

} // namespace spxsign
