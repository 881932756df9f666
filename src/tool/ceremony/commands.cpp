#include "tool/commands.hpp"

#include "tool/ceremony/check.hpp"

namespace spxsign {

std::vector<Command> ceremony_commands() { return {ceremony_check_command(), ceremony_verify_command()}; }

} // namespace spxsign
