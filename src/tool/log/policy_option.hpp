// The policy that a reader holds a log to.
#pragma once

#include "core/format/log/policy.hpp"
#include "tool/cli/invocation.hpp"

namespace spxsign {

inline constexpr Option log_policy_option{
    "--policy", "FILE", "Hold the log to this policy, or to this keyring's (default: DIR/policy)"};

/// Without the option, the policy in the publisher's folder.
LogPolicy chosen_log_policy(const Invocation& invocation, const std::string& folder);

} // namespace spxsign
