// The commands that test what a ceremony left, and change nothing.
#pragma once

#include "tool/cli/command.hpp"

namespace spxsign {

Command ceremony_check_command();
Command ceremony_verify_command();

} // namespace spxsign
