// The commands of the group "log".
#pragma once

#include "tool/cli/command.hpp"

namespace spxsign {

Command log_init_command();
Command log_add_command();
Command log_show_command();
Command log_audit_command();
Command log_reissue_command();

} // namespace spxsign
