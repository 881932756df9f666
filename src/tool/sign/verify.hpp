// The one command of spxsignv.
#pragma once

#include "tool/cli/command.hpp"

namespace spxsign {

std::vector<Command> verify_commands();

} // namespace spxsign
