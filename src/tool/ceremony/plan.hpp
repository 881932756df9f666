// The options that `ceremony new` and `ceremony reshare` have in common.
#pragma once

#include "repo/signing/ceremony/ceremony.hpp"
#include "tool/cli/invocation.hpp"

namespace spxsign {

/// The options that `read_plan` reads, followed by `more`.
std::vector<Option> plan_options(std::initializer_list<Option> more);

CeremonyPlan read_plan(const Invocation& invocation, bool is_new_key, std::string key_name);

} // namespace spxsign
