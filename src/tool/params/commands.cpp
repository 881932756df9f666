#include "tool/commands.hpp"

namespace spxsign {

std::vector<Command> params_commands() { return {}; }

} // namespace spxsign
