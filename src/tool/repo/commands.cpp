#include "tool/repo/commands.hpp"

#include "tool/commands.hpp"

namespace spxsign {

std::vector<Command> repo_commands() {
  return {repo_sign_command(), repo_verify_command(), repo_fetch_command()};
}

} // namespace spxsign
