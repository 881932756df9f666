#include "tool/log/commands.hpp"

#include "tool/commands.hpp"

namespace spxsign {

std::vector<Command> log_commands() {
  return {log_init_command(), log_add_command(), log_show_command(), log_audit_command(),
          log_reissue_command()};
}

} // namespace spxsign
