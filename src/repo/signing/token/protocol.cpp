#include "repo/signing/token/protocol.hpp"

#include "core/base/text.hpp"

#include <array>

namespace spxsign::token {
namespace {

using PartLength = std::array<std::uint8_t, 4>;

} // namespace

std::optional<Parts> Parts::read(const Source& source) {
  std::uint8_t count = 0;
  if (read_fully(source, {&count, 1}) == 0) {
    return std::nullopt;
  }
  if (count > most_parts) {
    throw garbled_message();
  }
  Parts message;
  while (message.size() < count) {
    PartLength length{};
    if (read_fully(source, length) != length.size()) {
      return std::nullopt;
    }
    std::size_t size = 0;
    for (const std::uint8_t byte : length) {
      size = size << 8U | byte;
    }
    if (size > part_limit) {
      throw garbled_message();
    }
    if (read_fully(source, message.parts_.emplace_back(size).span()) != size) {
      return std::nullopt;
    }
  }
  return message;
}

std::string_view Parts::operator[](std::size_t index) const {
  return index < parts_.size() ? as_text(parts_[index].view()) : throw garbled_message();
}

void write_parts(const Sink& sink, const std::vector<std::string_view>& parts) {
  sink(std::array{static_cast<std::uint8_t>(parts.size())});
  for (const std::string_view part : parts) {
    const auto byte = [&](unsigned shift) { return static_cast<std::uint8_t>(part.size() >> shift); };
    sink(PartLength{byte(24), byte(16), byte(8), byte(0)});
    sink(as_bytes(part));
  }
}

void require_success(const Parts& answer) {
  if (answer[0] == word::ok) {
    return;
  }
  for (const Reason reason : {Reason::usage, Reason::unreadable, Reason::unwritable, Reason::exists,
                              Reason::unsupported, Reason::passphrase, Reason::memory}) {
    if (answer[0] == reason_word(reason) && !answer[1].empty() && !answer[2].empty()) {
      throw Error(reason, std::string(answer[1]), std::string(answer[2]));
    }
  }
  throw Error(Reason::fault, concat("spxsign-pkcs11 failed: ", answer[1]), garbled_message().hint());
}

Error garbled_message() {
  return {Reason::fault, "a message between spxsign and spxsign-pkcs11 is garbled",
          "check that both are of one release, and that the token's module works with other programs"};
}

Error pin_locked() {
  return {Reason::passphrase, "the token's PIN is locked", "have its security officer set a new PIN"};
}

} // namespace spxsign::token
