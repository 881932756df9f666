// Messages over a connection, for both the signer and its caller.
#pragma once

#include "core/format/request/message.hpp"
#include "repo/os/file/input.hpp"
#include "repo/signing/service/connection.hpp"

#include <atomic>
#include <mutex>
#include <thread>

namespace spxsign {

/// How long a signer waits for a caller, and a caller for a sign of life from the signer.
inline constexpr Patience signer_patience = std::chrono::seconds(20);
inline constexpr Patience caller_patience = std::chrono::seconds(60);

/// The other side gets `patience` for each message and for each further 64 KiB, so it gains nothing by
/// sending a byte now and then. One thread may receive while others send.
class Channel {
public:
  /// `peer` is the other side in errors: "the caller".
  Channel(Connection& connection, std::string peer, Patience patience);

  /// The first line of the next message. Nothing if the other side has hung up instead.
  std::optional<MessageLine> next();
  /// Throws unless `line` is there and has that type. Returns its size.
  [[nodiscard]] std::uint64_t expect(const std::optional<MessageLine>& line, MessageType type) const;
  /// The body that follows a line, as a stream or whole.
  Source stream(std::uint64_t size);
  std::string body(std::uint64_t size);

  /// Whole messages, or a part of one. Returns false if the other side has hung up.
  bool send(std::string_view bytes);
  /// Sends a short message if that needs no waiting.
  void offer(std::string_view message);

  [[nodiscard]] Patience patience() const { return patience_; }
  /// Whether the other side has been found to have hung up.
  [[nodiscard]] bool has_ended() const { return ended_; }
  /// Whether it has waited at least that long for a message to begin. Any thread may ask.
  [[nodiscard]] bool has_idled_for(Patience span) const {
    return idle_since_.load() <= deadline_after(-span);
  }

private:
  /// What has arrived and is not yet taken. Empty only at the end.
  std::string_view arrived();
  [[nodiscard]] Error hung_up() const;
  [[nodiscard]] Error too_slow() const;
  [[nodiscard]] Error foreign_text(std::string_view text) const;

  Connection& connection_;
  const std::string peer_;
  const Patience patience_;
  std::mutex sending_;
  Buffer buffer_;
  std::string_view unread_;
  Deadline deadline_;
  /// Bytes since the deadline was set.
  std::size_t progress_ = 0;
  bool ended_ = false;
  std::atomic<Deadline> idle_since_ = Deadline::max();
};

/// While it lives, the caller is told every so often that the signer is still at work.
class Pulse {
public:
  explicit Pulse(Channel& channel);

private:
  std::jthread thread_;
};

} // namespace spxsign
