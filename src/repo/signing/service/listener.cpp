#include "repo/signing/service/listener.hpp"

#include "core/base/failure.hpp"
#include "repo/os/file/signal_pause.hpp"
#include "repo/signing/service/caller.hpp"

#include <algorithm>
#include <atomic>
#include <list>

#include <poll.h>
#include <sys/signalfd.h>
#include <unistd.h>

namespace spxsign {
namespace {

/// A caller that has been idle for this long gives way when connections run short. It will connect again.
constexpr Patience idle_enough = std::chrono::seconds(1);

/// Becomes readable when the process is asked to stop. A signal that is ignored, as under nohup, stays so.
Descriptor stop_requests() {
  sigset_t heeded;
  sigemptyset(&heeded);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    if (struct sigaction action{};
        ::sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_IGN) {
      sigaddset(&heeded, signal);
    }
  }
  Descriptor requests(::signalfd(-1, &heeded, SFD_CLOEXEC));
  if (!requests) {
    throw system_failure(Reason::internal, "watch for signals", "");
  }
  return requests;
}

class Conversation {
public:
  Conversation(Descriptor socket, const ucred& peer)
      : socket_(std::move(socket)), peer_(peer), connection_(socket_.get(), socket_.get()),
        channel_(connection_, "the caller", signer_patience) {}

  void start(const SigningService& service, MemoryBudget& memory, const RefusalReport& report) {
    thread_ = std::jthread([this, &service, &memory, &report] {
      best_effort([&] {
        const std::string caller = describe_peer(peer_);
        if (const std::optional<Error> failure =
                attempt([&] { service.serve(channel_, caller, {&memory, user()}); })) {
          send_refusal(channel_, *failure);
          report(caller, *failure);
        }
      });
      end();
    });
  }

  /// Without waiting for the caller, since this is on the thread that all depend on.
  void turn_away() {
    const Error busy(Reason::limit, "it has too many callers at once", "try again, with fewer at a time");
    channel_.offer(message_text(MessageType::refusal, encode_refusal(busy)));
    end();
  }

  /// The caller seems to hang up after what it has sent so far.
  void stop_listening() {
    leaving_ = true;
    ::shutdown(socket_.get(), SHUT_RD);
  }

  [[nodiscard]] bool is_leaving() const { return leaving_; }
  [[nodiscard]] bool is_idle() const { return !leaving_ && channel_.has_idled_for(idle_enough); }
  [[nodiscard]] bool is_over() const { return over_; }
  [[nodiscard]] uid_t user() const { return peer_.uid; }

private:
  void end() {
    over_ = true;
    ::shutdown(socket_.get(), SHUT_RDWR);
  }

  const Descriptor socket_;
  const ucred peer_;
  DescriptorConnection connection_;
  Channel channel_;
  bool leaving_ = false;
  std::atomic<bool> over_ = false;
  /// Last, so that it is joined before the rest is gone.
  std::jthread thread_;
};

/// Whether there is a place for the last of `all`, if need be that of an idle caller of the same user. Many
/// callers may be one user here, as when each comes through a signer of its own.
bool find_place(std::list<Conversation>& all) {
  const auto is_rival = [user = all.back().user()](const Conversation& each) {
    return each.user() == user && !each.is_leaving();
  };
  if (all.size() > most_callers) {
    return false;
  }
  if (static_cast<std::size_t>(std::ranges::count_if(all, is_rival)) <= most_callers_of_one_user) {
    return true;
  }
  const auto idle =
      std::ranges::find_if(all, [&](const Conversation& each) { return is_rival(each) && each.is_idle(); });
  if (idle == all.end()) {
    return false;
  }
  idle->stop_listening();
  return true;
}

void admit_caller(std::list<Conversation>& all, const SigningService& service, const ListeningSocket& socket,
                  MemoryBudget& memory, const RefusalReport& report) {
  all.remove_if([](const Conversation& conversation) { return conversation.is_over(); });
  Descriptor accepted(::accept4(socket.get(), nullptr, nullptr, SOCK_CLOEXEC));
  const std::optional<ucred> peer = socket_peer(accepted.get());
  if (!peer) {
    // Out of descriptors. The caller stays in the queue until another has left.
    std::this_thread::sleep_for(Patience(100));
    return;
  }
  Conversation& conversation = all.emplace_back(std::move(accepted), *peer);
  if (!find_place(all) || attempt([&] { conversation.start(service, memory, report); })) {
    conversation.turn_away();
  }
}

} // namespace

void serve_socket(const SigningService& service, const ListeningSocket& socket, const RefusalReport& report) {
  const SignalPause pause;
  const Descriptor stop = stop_requests();
  MemoryBudget memory;
  std::list<Conversation> conversations;
  std::array<pollfd, 2> awaited{{{stop.get(), POLLIN, 0}, {socket.get(), POLLIN, 0}}};
  while (awaited[0].revents == 0) {
    if (::poll(awaited.data(), awaited.size(), -1) > 0 && awaited[0].revents == 0) {
      // No shortage of memory for one caller is a reason to drop the others.
      best_effort([&] { admit_caller(conversations, service, socket, memory, report); });
    }
  }
  std::array<std::uint8_t, sizeof(signalfd_siginfo)> taken{};
  read_some(stop.get(), taken, "a signal");
  for (Conversation& conversation : conversations) {
    conversation.stop_listening();
  }
}

} // namespace spxsign
