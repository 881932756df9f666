// What a Release file says. None of it is to be believed until a signature over `digest` holds.
#pragma once

#include "core/base/time.hpp"
#include "core/crypto/hash/sha2.hpp"
#include "core/format/release/canonical.hpp"
#include "core/format/release/listing.hpp"

#include <vector>

namespace spxsign {

/// "Sat, 17 May 2025 08:47:01 UTC" (RFC 2822).
std::optional<Time> parse_release_date(std::string_view text);

struct Release {
  /// From the bytes of a Release or an InRelease file. It must have a Date, and no field twice.
  static Release parse(std::string_view file);

  [[nodiscard]] std::vector<Listing> files() const;
  /// Whether `name` is its Suite or its Codename.
  [[nodiscard]] bool is_called(std::string_view name) const;
  /// Its Suite and Codename, for a message.
  [[nodiscard]] std::string names() const;

  /// The canonical text.
  std::string text;
  Sha256Digest digest;
  std::string origin;
  std::string suite;
  std::string codename;
  Time date;
  std::optional<Time> valid_until;
};

} // namespace spxsign
