#include "tool/commands.hpp"

#include "core/crypto/registry/selftest.hpp"
#include "tool/cli/invocation.hpp"
#include "tool/measure/measure.hpp"

namespace spxsign {

std::vector<Engine> engines_to_try(unsigned threads) {
  return environment("SPXSIGN_BACKEND") ? std::vector{Engine::preferred(threads)} : all_engines(threads);
}

std::vector<Command> measure_commands() { return {bench_command(), selftest_command()}; }

} // namespace spxsign
