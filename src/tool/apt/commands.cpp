#include "tool/apt/commands.hpp"

#include "tool/commands.hpp"

namespace spxsign {

std::vector<Command> apt_commands() {
  return {apt_enable_command(),  apt_disable_command(), apt_status_command(),
          apt_history_command(), apt_policy_command(),  apt_gate_command()};
}

} // namespace spxsign
