// Sets up the process, runs one command, and turns its outcome into an exit status.
#include "repo/os/file/path.hpp"
#include "tool/cli/dispatch.hpp"
#include "tool/cli/terminal.hpp"
#include "tool/commands.hpp"

#include <csignal>

#include <fcntl.h>
#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

namespace spxsign {
namespace {

void prepare_process() {
  // A core dump would hold keys.
  const rlimit none{0, 0};
  ::setrlimit(RLIMIT_CORE, &none);
  // Each thread's own heap would reserve 64 MiB of addresses, and leave none for Argon2 where they are
  // limited.
  if (rlimit addresses{}; ::getrlimit(RLIMIT_AS, &addresses) == 0 && addresses.rlim_cur != RLIM_INFINITY) {
    ::mallopt(M_ARENA_MAX, 1);
  }
  // A closed pipe or a file size limit is an error to report, not a reason to die.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  // If a standard descriptor is closed, the next file would take its number and get our messages. This filler
  // takes the number instead, and still fails when it is written to.
  for (int number = STDIN_FILENO; number <= STDERR_FILENO; ++number) {
    if (::fcntl(number, F_GETFD) < 0) {
      ::open("/", O_RDONLY);
    }
  }
}

} // namespace

std::vector<Command> all_commands() {
  std::vector<Command> commands;
  for (const auto group :
       {key_commands, sign_commands, verify_commands, inspect_commands, trust_change_commands,
        trust_show_commands, trust_check_commands, keyring_edit_commands, keyring_sign_commands,
        repo_commands, apt_commands, ceremony_commands, request_commands, params_commands, raw_commands,
        measure_commands, complete_commands}) {
    for (Command& command : group()) {
      commands.push_back(std::move(command));
    }
  }
  return commands;
}

} // namespace spxsign

int main(int argc, char** argv) {
  using namespace spxsign;
  prepare_process();
  Console console;
  try {
    if (const std::optional<int> status = run_as_apt_method(base_name(argc > 0 ? argv[0] : ""))) {
      return *status;
    }
    dispatch(all_commands(), {argv + (argc > 0 ? 1 : 0), argv + argc}, console);
  } catch (const Interrupted& interrupted) {
    // The stack has unwound and its secrets are wiped. Now end as the signal would have ended us.
    static_cast<void>(std::raise(interrupted.signal));
    return 128 + interrupted.signal;
  } catch (const std::exception&) {
    console.fail(current_error());
  }
  return console.finish();
}
