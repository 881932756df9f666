#include "repo/os/process/process.hpp"

#include "core/base/text.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/process/user.hpp"

#include <cerrno>
#include <csignal>
#include <thread>

#include <fcntl.h>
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

int replace_with(const Launch& launch) {
  std::vector<std::string> words = launch.arguments;
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) {
    pointers[i] = words[i].data();
  }
  static_cast<void>(std::signal(SIGPIPE, SIG_DFL));
  if (::geteuid() != 0 || !names_ordinary_user(launch.user) || become_user(launch.user)) {
    ::execvp(launch.program.c_str(), pointers.data());
  }
  return status_not_run;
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

std::optional<int> Process::end_within(std::chrono::milliseconds time) {
  input_ = Descriptor();
  const auto deadline = std::chrono::steady_clock::now() + time;
  while (id_ > 0 && std::chrono::steady_clock::now() < deadline) {
    if (siginfo_t ended{};
        ::waitid(P_PID, static_cast<id_t>(id_), &ended, WEXITED | WNOHANG | WNOWAIT) != 0 ||
        ended.si_pid != 0) {
      return wait();
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return std::nullopt;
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

} // namespace spxsign
