// The commands of the group "apt".
#pragma once

#include "tool/cli/command.hpp"

namespace spxsign {

Command apt_enable_command();
Command apt_disable_command();
Command apt_status_command();
Command apt_history_command();
Command apt_policy_command();
Command apt_gate_command();

} // namespace spxsign
