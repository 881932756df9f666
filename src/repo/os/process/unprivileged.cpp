#include "repo/os/process/unprivileged.hpp"

#include "core/base/text.hpp"
#include "repo/os/process/process.hpp"
#include "repo/os/process/user.hpp"

#include <csignal>

#include <sys/prctl.h>
#include <unistd.h>

namespace spxsign {
namespace {

/// Whoever holds root's terminal can read what root types, and type commands for root.
void leave_files_and_terminal() {
  ::closefrom(STDERR_FILENO + 1);
  // Standard input is an empty pipe here, so that writes to this copy of it fail harmlessly.
  if (::dup2(STDIN_FILENO, STDERR_FILENO) < 0 || ::setsid() < 0) {
    throw system_failure(Reason::internal, "leave the terminal", "a child process");
  }
}

void give_up_privileges(const std::string& user) {
  ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  // Someone who sets apt's sandbox user to root may be in a container that has no other user.
  const bool insisted = names_ordinary_user(user);
  if (::geteuid() == 0 && !become_user(insisted ? user : "nobody") && insisted) {
    throw Error(Reason::internal, concat("cannot become the user ", user),
                "create that user, or name another in APT::Sandbox::User");
  }
  // Ctrl-C no longer reaches this process, so it has to end with its parent.
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
}

/// A reason, then either the result or the texts of an Error with zero bytes between them.
std::string report_of(const std::function<std::string()>& work) {
  try {
    return static_cast<char>(Reason::ok) + work();
  } catch (const std::exception&) {
    const Error error = current_error();
    return concat(static_cast<char>(error.reason()), error.file(), '\0', error.hint(), '\0', error.cause());
  }
}

} // namespace

std::string run_unprivileged(const std::string& user, std::size_t limit,
                             const std::function<std::string()>& work,
                             const std::function<void()>& open_files) {
  const auto [status, report] = Process([&] {
                                  const std::string text = report_of([&] {
                                    leave_files_and_terminal();
                                    if (open_files) {
                                      open_files();
                                    }
                                    give_up_privileges(user);
                                    return work();
                                  });
                                  // If this fails, the child ends with an exception and the parent sees that
                                  // in its status.
                                  write_all(STDOUT_FILENO, as_bytes(text), "");
                                  return 0;
                                }).finish(limit);
  if (status != 0 || report.empty() ||
      static_cast<std::uint8_t>(report[0]) > static_cast<std::uint8_t>(Reason::internal)) {
    throw Error(Reason::internal, concat("the process that checks signatures ended with status ", status),
                "try again; if it happens again, please report this as a bug");
  }
  std::string_view rest = std::string_view(report).substr(1);
  if (const auto reason = static_cast<Reason>(report[0]); reason != Reason::ok) {
    const std::string_view file = take_until(rest, '\0');
    const std::string_view hint = take_until(rest, '\0');
    throw Error(reason, std::string(rest), std::string(hint)).about(file);
  }
  return std::string(rest);
}

} // namespace spxsign
