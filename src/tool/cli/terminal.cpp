#include "tool/cli/terminal.hpp"

#include "core/base/text.hpp"
#include "tool/cli/invocation.hpp"
#include "tool/cli/program.hpp"

#include <csignal>

#include <fcntl.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <termios.h>
#include <unistd.h>

namespace spxsign {
namespace {

constexpr std::string_view terminal_name = "the terminal";
/// The kernel's own limit for a typed line.
constexpr std::size_t typed_line_limit = 4096;

/// While it lives, echo is as asked and signals are queued, so that the terminal is always put back.
class PromptMode {
public:
  PromptMode(int device, Terminal::Echo echo) : device_(device) {
    if (::tcgetattr(device_, &before_) != 0) {
      throw system_failure(Reason::unreadable, "read", terminal_name);
    }
    sigset_t held;
    sigemptyset(&held);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP}) {
      sigaddset(&held, signal);
    }
    signals_ = Descriptor(::signalfd(-1, &held, SFD_CLOEXEC));
    if (!signals_) {
      throw system_failure(Reason::unreadable, "read", terminal_name);
    }
    pthread_sigmask(SIG_BLOCK, &held, &mask_before_);
    termios mode = before_;
    mode.c_lflag |= ICANON | ECHONL;
    if (echo == Terminal::Echo::off) {
      mode.c_lflag &= ~static_cast<tcflag_t>(ECHO);
    }
    ::tcsetattr(device_, TCSANOW, &mode);
  }
  PromptMode(const PromptMode&) = delete;
  PromptMode& operator=(const PromptMode&) = delete;
  ~PromptMode() {
    ::tcsetattr(device_, TCSANOW, &before_);
    pthread_sigmask(SIG_SETMASK, &mask_before_, nullptr);
  }

  /// Waits for a line. Returns the signal that came first, or 0.
  [[nodiscard]] int await_line() const {
    std::array<pollfd, 2> awaited{{{signals_.get(), POLLIN, 0}, {device_, POLLIN, 0}}};
    while (::poll(awaited.data(), awaited.size(), -1) < 0 && errno == EINTR) {
    }
    signalfd_siginfo signal{};
    const bool signalled = awaited[0].revents != 0 && ::read(signals_.get(), &signal, sizeof signal) > 0;
    return signalled ? static_cast<int>(signal.ssi_signo) : 0;
  }

private:
  int device_;
  termios before_{};
  sigset_t mask_before_{};
  Descriptor signals_;
};

} // namespace

std::optional<Terminal> Terminal::find() {
  if (::isatty(STDIN_FILENO) == 0 && ::isatty(STDERR_FILENO) == 0) {
    return std::nullopt;
  }
  Descriptor device(::open("/dev/tty", O_RDWR | O_CLOEXEC));
  if (!device && ::isatty(STDIN_FILENO) != 0) { // A terminal that does not control us, as under setsid.
    device = Descriptor(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0));
  }
  return device ? std::optional(Terminal(std::move(device))) : std::nullopt;
}

Terminal Terminal::open(std::string_view purpose, std::string hint) {
  std::optional<Terminal> terminal = find();
  if (!terminal) {
    throw usage_error(concat("there is no terminal to ", purpose), std::move(hint));
  }
  return std::move(*terminal);
}

void Terminal::write(std::string_view text) const { write_all(device_.get(), as_bytes(text), terminal_name); }

SecretBuffer Terminal::ask(std::string_view prompt, Echo echo) const {
  for (;; static_cast<void>(std::raise(SIGTSTP))) { // After Ctrl-Z and `fg`, the question is asked again.
    const PromptMode mode(device_.get(), echo);
    write(printable(prompt));
    if (const int signal = mode.await_line()) {
      ::tcflush(device_.get(), TCIFLUSH); // Or the shell would read, and show, half a passphrase.
      write("\n");
      if (signal != SIGTSTP) {
        throw Interrupted{signal};
      }
      continue;
    }
    SecretBuffer line(typed_line_limit);
    const std::size_t count = read_some(device_.get(), line.span(), terminal_name);
    if (count == 0 || line.view()[count - 1] != '\n') {
      write("\n");
      throw Error(Reason::declined, "the input ended before an answer", "run the command again");
    }
    line.truncate(count - 1);
    return line;
  }
}

bool Terminal::confirm(std::string_view question) const {
  const SecretBuffer answer = ask(concat(question, " [y/N] "), Echo::on);
  const std::string_view word = trim(as_text(answer.view()));
  return equal_ignoring_case(word, "y") || equal_ignoring_case(word, "yes");
}

} // namespace spxsign
