#include "tool/commands.hpp"

namespace spxsign {

std::vector<Command> request_commands() { return {}; }

} // namespace spxsign
