// A command of the user's that prints a secret.
#pragma once

#include "core/base/secret.hpp"

#include <string>

namespace spxsign {

/// "ended with status 3", or "was ended by signal 9", for a status as a shell gives it.
std::string describe_ending(int status);

struct SecretOutcome {
  int status = 0;
  SecretBuffer output;
};

/// Runs `command` with `sh -c`. Of our descriptors it gets only standard error, so it cannot read our input
/// or write into our output. It is killed if it prints more than `limit` bytes.
SecretOutcome run_for_secret(const std::string& command, std::size_t limit);

} // namespace spxsign
