// What each folder of the tool offers to main.
#pragma once

#include "tool/cli/command.hpp"

namespace spxsign {

std::vector<Command> key_commands();
std::vector<Command> sign_commands();
std::vector<Command> inspect_commands();
std::vector<Command> trust_change_commands();
std::vector<Command> trust_show_commands();
std::vector<Command> trust_check_commands();
std::vector<Command> keyring_edit_commands();
std::vector<Command> keyring_sign_commands();
std::vector<Command> raw_commands();
std::vector<Command> repo_commands();
std::vector<Command> apt_commands();
std::vector<Command> ceremony_commands();
std::vector<Command> request_commands();
std::vector<Command> serve_commands();
std::vector<Command> log_commands();
std::vector<Command> params_commands();
std::vector<Command> measure_commands();
std::vector<Command> complete_commands();

/// All of the above, in the order of the help.
std::vector<Command> all_commands();

} // namespace spxsign
