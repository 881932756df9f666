// Finds the command that a command line names, and runs it.
#pragma once

#include "tool/cli/command.hpp"
#include "tool/cli/console.hpp"

namespace spxsign {

void dispatch(const std::vector<Command>& commands, std::vector<std::string> words, Console& console);

} // namespace spxsign
