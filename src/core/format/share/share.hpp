// One share of a 32-byte seed: a codex32 string (BIP 93), and how people write and type it.
#pragma once

#include "core/format/share/checksum.hpp"

#include <string>

namespace spxsign {

namespace codex32 {

inline constexpr std::size_t seed_size = 32;
inline constexpr std::string_view prefix = "MS1";

// The data part, which follows the prefix: threshold, identifier, index, payload, checksum.
inline constexpr std::size_t identifier_size = 4;
inline constexpr std::size_t index_position = 1 + identifier_size;
inline constexpr std::size_t header_size = index_position + 1;
inline constexpr std::size_t payload_size = (8 * seed_size + symbol_bits - 1) / symbol_bits;
inline constexpr std::size_t data_size = header_size + payload_size + checksum_size;

inline constexpr std::size_t text_size = prefix.size() + data_size;
static_assert(text_size == 74);

/// Paper shows the text in groups, which messages count from 1.
inline constexpr std::size_t group_size = 4;
inline constexpr std::size_t group_count = (text_size + group_size - 1) / group_size;
inline constexpr std::size_t groups_per_row = 5;

/// The character of each symbol.
inline constexpr std::string_view alphabet = "QPZRY9X8GF2TVDW0S3JN54KHCE6MUA7L";
/// The index of share 1, share 2 and so on. The missing "S" is the index of the seed itself.
inline constexpr std::string_view index_order = "ACDEFGHJKLMNPQRTUVWXYZ023456789";

/// For public characters only.
constexpr Symbol symbol_of(char character) { return static_cast<Symbol>(alphabet.find(character)); }

inline constexpr Symbol seed_index = symbol_of('S');

} // namespace codex32

inline constexpr unsigned least_threshold = 2;
inline constexpr unsigned greatest_threshold = 9;
inline constexpr unsigned most_shares = codex32::index_order.size();

/// Its checksum holds. The header is public, and the rest is handled in constant time.
class Share {
public:
  /// Takes the symbols of a data part.
  explicit Share(SecretBuffer data);

  /// Takes either case, any spaces and dashes, and O, I, 1 and B for 0, L, L and 8. An Error says in which
  /// groups the mistakes are, and never what they are.
  static Share parse(ByteView typed);
  /// Whether `typed` stops short at the end of a group, as when a share is typed row by row.
  static bool is_unfinished(ByteView typed);

  /// The string as other codex32 tools take it, in upper case.
  [[nodiscard]] SecretBuffer text() const;

  /// How many shares give the seed. 0 stands for a seed that was never split.
  [[nodiscard]] unsigned threshold() const;
  /// Four characters, the same throughout a set.
  [[nodiscard]] std::string identifier() const;
  [[nodiscard]] codex32::Symbol index() const { return symbols()[codex32::index_position]; }
  /// From 1 to `most_shares`, or 0 if this is the seed itself.
  [[nodiscard]] unsigned number() const;
  [[nodiscard]] std::span<const codex32::Symbol> symbols() const { return data_.view(); }

  bool operator==(const Share& other) const { return equal_in_constant_time(symbols(), other.symbols()); }

private:
  SecretBuffer data_;
};

} // namespace spxsign
