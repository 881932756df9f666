// The commands of the group "repo".
#pragma once

#include "tool/cli/command.hpp"

namespace spxsign {

Command repo_sign_command();
Command repo_verify_command();
Command repo_fetch_command();

} // namespace spxsign
