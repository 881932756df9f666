// Lets a step finish, or clear up after itself, before Ctrl-C takes effect.
#pragma once

#include <csignal>
#include <initializer_list>

namespace spxsign {

/// While it lives, the signals that ask us to stop are held back. They arrive when it ends.
class SignalPause {
public:
  SignalPause() {
    sigset_t held;
    sigemptyset(&held);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
      sigaddset(&held, signal);
    }
    pthread_sigmask(SIG_BLOCK, &held, &before_);
  }
  SignalPause(const SignalPause&) = delete;
  SignalPause& operator=(const SignalPause&) = delete;
  ~SignalPause() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

private:
  sigset_t before_{};
};

} // namespace spxsign
