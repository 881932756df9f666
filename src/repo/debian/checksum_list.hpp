// Lists of files with their digests: SHA256SUMS and SHA512SUMS in GNU or BSD form, .changes and .dsc.
#pragma once

#include "core/format/release/listing.hpp"
#include "repo/os/file/input.hpp"

namespace spxsign {

inline constexpr std::size_t checksum_list_limit = 64 * mib;

struct ChecksumList {
  /// Never empty. Each has a digest, and a relative path without "..".
  std::vector<Listing> files;
  /// How many lines check nothing. sha256sum passes over them too, with a warning.
  std::size_t other_lines = 0;
  std::size_t first_other_line = 0;
};

/// A .changes or .dsc is refused if any of its files has only a weak digest.
ChecksumList parse_checksum_list(ByteView bytes);

/// Throws Reason::altered.
void require_as_listed(const Listing& entry, const Digests& found);

/// Refuses all but a regular file inside `directory`.
InputFile open_listed(const std::string& directory, const Listing& entry);

} // namespace spxsign
