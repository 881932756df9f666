// The messages that apt and its methods exchange: a status line, fields, and an empty line.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace spxsign::apt {

/// From apt's acquire-worker.cc and acquire-method.cc.
enum class Code {
  capabilities = 100,
  redirect = 103,
  warning = 104,
  start = 200,
  done = 201,
  failure = 400,
  general_failure = 401,
  acquire = 600,
  configuration = 601,
};

struct Message {
  static Message parse(std::string_view text);

  /// Empty if there is no such field.
  [[nodiscard]] std::string get(std::string_view name) const;
  /// With the empty line at its end. No value can start a line of its own: control bytes become %xx.
  [[nodiscard]] std::string text() const;

  Code code{};
  std::vector<std::pair<std::string, std::string>> fields;
};

/// Both ends of a conversation. It owns neither descriptor.
class Channel {
public:
  Channel(int input, int output) : input_(input), output_(output) {}

  /// Nothing once the other side has closed.
  std::optional<Message> receive();
  void send(const Message& message) const;

private:
  int input_;
  int output_;
  std::string pending_;
};

} // namespace spxsign::apt
