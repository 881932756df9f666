#include "repo/apt/model/message.hpp"

#include "core/base/text.hpp"
#include "repo/apt/model/uri.hpp"
#include "repo/os/file/descriptor.hpp"

namespace spxsign::apt {
namespace {

/// The largest is the configuration, at some tens of kilobytes.
constexpr std::size_t message_limit = 16 * mib;
constexpr std::string_view channel_name = "the pipe between apt and its method";

std::string_view title_of(Code code) {
  switch (code) {
  case Code::capabilities: return "Capabilities";
  case Code::redirect: return "Redirect";
  case Code::warning: return "Warning";
  case Code::start: return "URI Start";
  case Code::done: return "URI Done";
  case Code::failure: return "URI Failure";
  case Code::general_failure: return "General Failure";
  case Code::acquire: return "URI Acquire";
  case Code::configuration: break;
  }
  return "Configuration";
}

} // namespace

Message Message::parse(std::string_view text) {
  text = trim(text, "\r\n");
  const std::optional<std::uint64_t> number = parse_number(take_until(text, '\n').substr(0, 3));
  if (!number) {
    throw Error(Reason::malformed, "a message does not start with a status number",
                "only apt can talk to this program; see apt-transport-spx(8)");
  }
  Message message{static_cast<Code>(*number)};
  while (!text.empty()) {
    std::string_view line = take_until(text, '\n');
    if (line.starts_with(' ') && !message.fields.empty()) {
      message.fields.back().second += line;
    } else {
      const std::string_view name = take_until(line, ':');
      message.fields.emplace_back(name, trim(line));
    }
  }
  return message;
}

std::string Message::get(std::string_view name) const {
  for (const auto& [field, value] : fields) {
    if (equal_ignoring_case(field, name)) {
      return value;
    }
  }
  return "";
}

std::string Message::text() const {
  std::string text = concat(static_cast<int>(code), ' ', title_of(code), '\n');
  for (const auto& [name, value] : fields) {
    if (value.empty()) {
      continue;
    }
    text += concat(name, ": ");
    for (const char& c : value) {
      text += static_cast<std::uint8_t>(c) < ' ' ? quote({&c, 1}) : std::string(1, c);
    }
    text += '\n';
  }
  return text + '\n';
}

std::optional<Message> Channel::receive() {
  std::size_t end = pending_.find("\n\n");
  while (end == std::string::npos) {
    std::array<std::uint8_t, 16 * kib> chunk;
    const std::size_t count = read_some(input_, chunk, channel_name);
    if (count == 0) {
      return std::nullopt;
    }
    const std::size_t searched = pending_.empty() ? 0 : pending_.size() - 1;
    pending_ += as_text(ByteView(chunk).first(count));
    if (pending_.size() > message_limit) {
      throw over_limit("a message between apt and its method", message_limit);
    }
    end = pending_.find("\n\n", searched);
  }
  Message message = Message::parse(std::string_view(pending_).substr(0, end));
  pending_.erase(0, end + 2);
  return message;
}

void Channel::send(const Message& message) const {
  write_all(output_, as_bytes(message.text()), channel_name);
}

} // namespace spxsign::apt
