// Lets a step finish, or clear up after itself, before Ctrl-C takes effect.
#pragma once

#include <algorithm>
#include <array>
#include <csignal>

namespace spxsign {

/// While it lives, the signals that ask us to stop are held back. They arrive when it ends.
class SignalPause {
public:
  SignalPause() {
    sigset_t held;
    sigemptyset(&held);
    for (const int signal : stop_signals) {
      sigaddset(&held, signal);
    }
    pthread_sigmask(SIG_BLOCK, &held, &before_);
  }
  SignalPause(const SignalPause&) = delete;
  SignalPause& operator=(const SignalPause&) = delete;
  ~SignalPause() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

  /// Whether a signal is waiting that will end the process. Under nohup, SIGHUP waits too but does not count.
  [[nodiscard]] static bool is_stop_waiting() {
    sigset_t waiting;
    sigpending(&waiting);
    return std::ranges::any_of(stop_signals, [&](int signal) {
      struct sigaction action{};
      return sigismember(&waiting, signal) == 1 && ::sigaction(signal, nullptr, &action) == 0 &&
             action.sa_handler != SIG_IGN;
    });
  }

private:
  static constexpr std::array stop_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT};

  sigset_t before_{};
};

} // namespace spxsign
