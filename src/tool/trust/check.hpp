// spxsign trust check: what a monitor asks.
#pragma once

#include "tool/cli/command.hpp"

namespace spxsign {

Command trust_check_command();

} // namespace spxsign
