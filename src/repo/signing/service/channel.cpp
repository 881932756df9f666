#include "repo/signing/service/channel.hpp"

#include "core/base/text.hpp"
#include "repo/os/file/signal_pause.hpp"

#include <algorithm>
#include <condition_variable>

namespace spxsign {
namespace {

constexpr std::size_t channel_piece = 64 * kib;

} // namespace

Channel::Channel(Connection& connection, std::string peer, Patience patience)
    : connection_(connection), peer_(std::move(peer)), patience_(patience), buffer_(channel_piece) {}

std::optional<MessageLine> Channel::next() {
  deadline_ = deadline_after(patience_);
  progress_ = 0;
  idle_since_ = std::chrono::steady_clock::now();
  const bool begins = !arrived().empty();
  idle_since_ = Deadline::max();
  if (!begins) {
    return std::nullopt;
  }
  std::string line;
  while (!line.ends_with('\n')) {
    if (arrived().empty()) {
      throw hung_up();
    }
    line += unread_.front();
    unread_.remove_prefix(1);
    if (!(line.starts_with(message_start) || message_start.starts_with(line)) ||
        line.size() > message_line_limit) {
      throw foreign_text(concat(line, unread_));
    }
  }
  line.pop_back();
  return concerning(peer_, [&] { return MessageLine::parse(line); });
}

std::uint64_t Channel::expect(const std::optional<MessageLine>& line, MessageType type) const {
  if (!line) {
    throw hung_up();
  }
  if (line->type != type) {
    throw Error(
        Reason::malformed,
        concat(peer_, " sent \"", message_name(line->type), "\" where \"", message_name(type), "\" was due"),
        "check that one side runs 'spxsign serve', and the other names it with -k");
  }
  return line->size;
}

Source Channel::stream(std::uint64_t size) {
  return [this, left = std::make_shared<std::uint64_t>(size)](MutableBytes out) -> std::size_t {
    if (*left == 0) {
      return 0;
    }
    if (arrived().empty()) {
      throw hung_up();
    }
    const auto count = static_cast<std::size_t>(std::min<std::uint64_t>({out.size(), unread_.size(), *left}));
    std::ranges::copy(as_bytes(unread_).first(count), out.begin());
    unread_.remove_prefix(count);
    *left -= count;
    return count;
  };
}

std::string Channel::body(std::uint64_t size) {
  // Memory is taken for what arrives, not for what is announced.
  std::string text;
  drain(stream(size), [&](ByteView piece) { text += as_text(piece); });
  return text;
}

bool Channel::send(std::string_view bytes) {
  const std::lock_guard lock(sending_);
  while (!bytes.empty()) {
    const Deadline deadline = deadline_after(patience_);
    ByteView piece = as_bytes(bytes.substr(0, channel_piece));
    bytes.remove_prefix(piece.size());
    while (!piece.empty()) {
      const std::optional<std::size_t> count = connection_.write(piece, deadline);
      if (count == 0U) {
        return false;
      }
      piece = piece.subspan(count ? *count : throw too_slow());
    }
  }
  return true;
}

void Channel::offer(std::string_view message) {
  const std::lock_guard lock(sending_);
  connection_.write(as_bytes(message), deadline_after(Patience(0)));
}

std::string_view Channel::arrived() {
  if (unread_.empty()) {
    if (progress_ >= channel_piece) {
      deadline_ = deadline_after(patience_);
      progress_ = 0;
    }
    const std::optional<std::size_t> count = connection_.read(buffer_, deadline_);
    unread_ = as_text(buffer_).substr(0, count ? *count : throw too_slow());
    progress_ += unread_.size();
    ended_ = unread_.empty();
  }
  return unread_;
}

Error Channel::hung_up() const {
  return {Reason::unreadable, concat(peer_, " hung up too soon"), "look at its log, then try again"};
}

Error Channel::too_slow() const {
  return {Reason::limit,
          concat(peer_, " was silent or too slow for ",
                 describe_span(std::chrono::ceil<std::chrono::seconds>(patience_).count())),
          "check the connection, and that nothing is waiting at a prompt"};
}

Error Channel::foreign_text(std::string_view text) const {
  std::string_view start = trim(text).substr(0, message_line_limit);
  return {Reason::malformed,
          concat(peer_, " sent \"", take_until(start, '\n'), "\", which is no message of 'spxsign serve'"),
          "only spxsign may write to the connection; a login script must print to standard error"};
}

Pulse::Pulse(Channel& channel) {
  // The new thread inherits the pause, and so leaves signals to the one that may be at a prompt.
  const SignalPause pause;
  thread_ = std::jthread([&channel, wait = message_text(MessageType::wait, "")](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any timer;
    while (!timer.wait_for(lock, stop, channel.patience() / 4, [&] { return stop.stop_requested(); })) {
      channel.offer(wait);
    }
  });
}

} // namespace spxsign
