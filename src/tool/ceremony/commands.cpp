#include "tool/commands.hpp"

namespace spxsign {

std::vector<Command> ceremony_commands() { return {}; }

} // namespace spxsign
