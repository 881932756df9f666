#include "tool/commands.hpp"

namespace spxsign {

std::vector<Command> repo_commands() { return {}; }

} // namespace spxsign
