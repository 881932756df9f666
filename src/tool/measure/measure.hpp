// The commands that try this build on this machine.
#pragma once

#include "core/crypto/scheme/scheme.hpp"
#include "tool/cli/command.hpp"

namespace spxsign {

/// Every back end of this CPU, or only the one that SPXSIGN_BACKEND names.
std::vector<Engine> engines_to_try(unsigned threads);

Command bench_command();
Command selftest_command();

} // namespace spxsign
