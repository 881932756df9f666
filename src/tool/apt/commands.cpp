#include "tool/apt/commands.hpp"

#include "repo/apt/method/transport.hpp"
#include "repo/apt/state/integration.hpp"
#include "tool/commands.hpp"

#include <algorithm>
#include <ctime>

#include <unistd.h>

namespace spxsign {

std::vector<Command> apt_commands() {
  return {apt_enable_command(), apt_disable_command(), apt_status_command(), apt_policy_command(),
          apt_gate_command()};
}

std::optional<int> run_as_apt_method(std::string_view program) {
  if (std::ranges::count(apt::transport_schemes, program) == 0) {
    return std::nullopt;
  }
  apt::Channel channel(STDIN_FILENO, STDOUT_FILENO);
  apt::serve_transport(channel, !program.starts_with("spx+http"), [] { return Time{std::time(nullptr)}; });
  return 0;
}

} // namespace spxsign
