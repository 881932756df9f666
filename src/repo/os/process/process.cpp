#include "repo/os/process/process.hpp"

#include "core/base/text.hpp"
#include "repo/os/file/input.hpp"

#include <cerrno>
#include <csignal>

#include <fcntl.h>
#include <grp.h>
#include <pwd.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace spxsign {
namespace {

constexpr std::string_view child_name = "a child process";

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) {
      throw system_failure(Reason::internal, "make a pipe", child_name);
    }
    reading = Descriptor(ends[0]);
    writing = Descriptor(ends[1]);
  }

  Descriptor reading;
  Descriptor writing;
};

bool names_ordinary_user(const std::string& user) { return !user.empty() && user != "root"; }

/// After this the kernel lets no other process of that user trace us.
bool become(const std::string& user) {
  const passwd* const entry = ::getpwnam(user.c_str());
  return entry != nullptr && ::setgroups(1, &entry->pw_gid) == 0 &&
         ::setresgid(entry->pw_gid, entry->pw_gid, entry->pw_gid) == 0 &&
         ::setresuid(entry->pw_uid, entry->pw_uid, entry->pw_uid) == 0 && ::prctl(PR_SET_DUMPABLE, 0) == 0;
}

int replace_with(const Launch& launch) {
  std::vector<std::string> words = launch.arguments;
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) {
    pointers[i] = words[i].data();
  }
  static_cast<void>(std::signal(SIGPIPE, SIG_DFL));
  if (::geteuid() != 0 || !names_ordinary_user(launch.user) || become(launch.user)) {
    ::execvp(launch.program.c_str(), pointers.data());
  }
  return status_not_run;
}

void give_up_privileges(const std::string& user) {
  ::closefrom(STDERR_FILENO + 1);
  ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  // Who sets apt's sandbox user to root may be in a container that has no other user.
  const bool insisted = names_ordinary_user(user);
  if (::geteuid() == 0 && !become(insisted ? user : "nobody") && insisted) {
    throw Error(Reason::internal, concat("cannot become the user ", user),
                "create that user, or name another in APT::Sandbox::User");
  }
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

Process::Process(const Launch& launch) : Process([&] { return replace_with(launch); }) {}

Process::Process(const std::function<int()>& work) {
  Pipe to_child;
  Pipe from_child;
  id_ = ::fork();
  if (id_ < 0) {
    throw system_failure(Reason::memory, "start", child_name);
  }
  if (id_ == 0) {
    // Whatever happens, the child must not return into its copy of the caller.
    const auto run = [&]() noexcept {
      return ::dup2(to_child.reading.get(), STDIN_FILENO) < 0 ||
                     ::dup2(from_child.writing.get(), STDOUT_FILENO) < 0
                 ? status_not_run
                 : work();
    };
    ::_exit(run());
  }
  input_ = std::move(to_child.writing);
  output_ = std::move(from_child.reading);
}

Process::~Process() {
  if (id_ > 0) {
    ::kill(id_, SIGKILL);
    wait();
  }
}

Process::Outcome Process::finish(std::size_t limit) {
  input_ = Descriptor();
  Outcome outcome;
  drain([&](MutableBytes out) { return read_some(output(), out, child_name); },
        [&](ByteView bytes) {
          if (bytes.size() > limit - outcome.output.size()) {
            throw over_limit("the output of a child process", limit);
          }
          outcome.output += as_text(bytes);
        });
  outcome.status = wait();
  return outcome;
}

int Process::wait() {
  const pid_t id = std::exchange(id_, -1);
  int status = 0;
  while (::waitpid(id, &status, 0) < 0) {
    if (errno != EINTR) {
      return status_not_run;
    }
  }
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

std::string run_unprivileged(const std::string& user, std::size_t limit,
                             const std::function<std::string()>& work) {
  const auto [status, report] =
      Process([&] {
        const std::string text = report_of([&] {
          give_up_privileges(user);
          return work();
        });
        return attempt([&] { write_all(STDOUT_FILENO, as_bytes(text), ""); }) ? 1 : 0;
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
