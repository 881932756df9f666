// The options that limit what a key's holder signs for others.
#pragma once

#include "repo/signing/service/policy.hpp"
#include "tool/cli/invocation.hpp"

namespace spxsign {

/// `options`, then those of a scope and --longest.
std::vector<Option> with_policy_options(std::vector<Option> options);

RequestPolicy chosen_policy(const Invocation& invocation);

} // namespace spxsign
