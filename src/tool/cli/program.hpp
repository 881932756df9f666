// What every program of ours does before and after its work.
#pragma once

#include "tool/cli/console.hpp"

namespace spxsign {

/// Thrown when a signal arrives at a prompt. No std::exception, so that only `run_program` catches it.
struct Interrupted {
  int signal;
};

/// `name` is what the program was started as, without its folder, and `words` are its arguments.
using ProgramBody = void (*)(const std::string& name, const std::vector<std::string>& words,
                             Console& console);

/// Sets up the process, runs `body`, and turns its outcome into an exit status.
int run_program(int argc, char** argv, ProgramBody body);

} // namespace spxsign
