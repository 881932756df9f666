// A file as a Release, an index or a checksum list describes it.
#pragma once

#include "core/format/statement/digests.hpp"

#include <string>
#include <vector>

namespace spxsign {

/// Digests weaker than SHA-256 are never read.
struct Listing {
  /// Without one, a listing fits no file.
  [[nodiscard]] bool has_digest() const { return sha256 || sha512; }
  /// Where there are two digests both must be right, since another program may use either.
  [[nodiscard]] bool fits(const Digests& found) const;
  /// Takes in what another line says of the same file. False if the two contradict each other.
  [[nodiscard]] bool merge(const Listing& other);

  std::string path;
  std::optional<std::uint64_t> size;
  std::optional<Sha256Digest> sha256;
  std::optional<Sha512Digest> sha512;
};

/// A size as apt reads it: the digits at the start, after any sign. Nothing if there are none.
std::optional<std::uint64_t> parse_listed_size(std::string_view text);

} // namespace spxsign
