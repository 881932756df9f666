// spxsign: every command.
#include "tool/apt/method.hpp"
#include "tool/cli/dispatch.hpp"
#include "tool/cli/program.hpp"
#include "tool/cli/waiting.hpp"
#include "tool/commands.hpp"
#include "tool/sign/verify.hpp"

namespace spxsign {

std::vector<Command> all_commands() {
  std::vector<Command> commands;
  for (const auto group :
       {key_commands, sign_commands, verify_commands, inspect_commands, trust_change_commands,
        trust_show_commands, trust_check_commands, keyring_edit_commands, keyring_sign_commands,
        repo_commands, apt_commands, ceremony_commands, request_commands, serve_commands, log_commands,
        params_commands, raw_commands, measure_commands, complete_commands}) {
    for (Command& command : group()) {
      commands.push_back(std::move(command));
    }
  }
  return commands;
}

namespace {

void run_spxsign(const std::string& name, const std::vector<std::string>& words, Console& console) {
  announce_lock_waits();
  // Configuration that 0.1.0 wrote has apt start this program, not spxsign-apt.
  if (is_apt_method(name)) {
    run_apt_method(name);
  } else if (is_dpkg_verifier(name)) {
    run_dpkg_verifier(words, console);
  } else {
    dispatch(all_commands(), words, console);
  }
}

} // namespace
} // namespace spxsign

int main(int argc, char** argv) { return spxsign::run_program(argc, argv, spxsign::run_spxsign); }
