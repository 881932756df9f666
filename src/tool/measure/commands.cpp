#include "tool/commands.hpp"

namespace spxsign {

std::vector<Command> measure_commands() { return {}; }

} // namespace spxsign
