#include "core/format/share/share.hpp"

#include "core/base/error.hpp"

#include <algorithm>

namespace spxsign {

using namespace codex32;

namespace {

std::uint8_t character_of(Symbol symbol) {
  int character = 0;
  for (Symbol candidate = 0; candidate <= symbol_mask; ++candidate) {
    character |= mask_if_equal(symbol, candidate) & alphabet[candidate];
  }
  return static_cast<std::uint8_t>(character);
}

} // namespace

Share::Share(SecretBuffer data) : data_(std::move(data)) {
  if (data_.size() != data_size || !checksum_holds(symbols())) {
    throw Error(Reason::fault, "a share was computed wrongly", "test this machine's memory, or use another");
  }
  declassify(symbols().data(), header_size);
  const char digit = alphabet[symbols().front()];
  if (digit > '9' || (digit == '0' && index() != seed_index)) {
    throw Error(Reason::shares, "the checksum holds, but the share names no threshold from 2 to 9",
                "the program that wrote it does not follow BIP 93; use another share");
  }
}

SecretBuffer Share::text() const {
  SecretBuffer text(text_size);
  const auto data_start = std::ranges::copy(prefix, text.span().begin()).out;
  std::ranges::transform(symbols(), data_start, character_of);
  return text;
}

unsigned Share::threshold() const { return alphabet[symbols().front()] - '0'; }

std::string Share::identifier() const {
  std::string identifier;
  for (const Symbol symbol : symbols().subspan(1, identifier_size)) {
    identifier += alphabet[symbol];
  }
  return identifier;
}

unsigned Share::number() const {
  return index() == seed_index ? 0 : static_cast<unsigned>(index_order.find(alphabet[index()])) + 1;
}

} // namespace spxsign
