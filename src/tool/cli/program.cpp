#include "tool/cli/program.hpp"

#include "repo/os/file/path.hpp"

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

int run_program(int argc, char** argv, ProgramBody body) {
  prepare_process();
  Console console;
  try {
    body(base_name(argc > 0 ? argv[0] : ""), {argv + (argc > 0 ? 1 : 0), argv + argc}, console);
  } catch (const Interrupted& interrupted) {
    // The stack has unwound and its secrets are wiped. Now end as the signal would have ended us.
    static_cast<void>(std::raise(interrupted.signal));
    return 128 + interrupted.signal;
  } catch (const std::exception&) {
    console.fail(current_error());
  }
  return console.finish();
}

} // namespace spxsign
