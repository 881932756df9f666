#include "repo/os/process/shell_command.hpp"

#include "core/base/text.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/process/process.hpp"

#include <csignal>

#include <fcntl.h>
#include <unistd.h>

namespace spxsign {

std::string describe_ending(int status) {
  const int signal = status - 128;
  return signal > 0 && signal < NSIG ? concat("was ended by signal ", signal)
                                     : concat("ended with status ", status);
}

SecretOutcome run_for_secret(const std::string& command, std::size_t limit) {
  Process shell([&] {
    static_cast<void>(std::signal(SIGPIPE, SIG_DFL));
    if (::dup2(::open("/dev/null", O_RDONLY), STDIN_FILENO) == STDIN_FILENO) {
      ::closefrom(STDERR_FILENO + 1);
      ::execl("/bin/sh", "sh", "-c", "--", command.c_str(), nullptr);
    }
    return status_not_run;
  });
  SecretBuffer output(limit + 1);
  output.truncate(read_fully([&](MutableBytes out) { return read_some(shell.output(), out, "a command"); },
                             output.span()));
  if (output.size() > limit) {
    throw Error(Reason::limit, concat("the command printed more than ", size_text(limit)),
                "make it print the secret alone");
  }
  return {shell.finish(0).status, std::move(output)};
}

} // namespace spxsign
