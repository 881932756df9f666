// Lists of files with their digests: SHA256SUMS and SHA512SUMS in GNU or BSD form, .changes and .dsc.
#pragma once

#include "core/format/release/listing.hpp"
#include "repo/os/file/input.hpp"

namespace spxsign {

inline constexpr std::size_t checksum_list_limit = 64 * mib;

struct ChecksumEntry : Listing {
  /// Throws Reason::altered.
  void require_match(const Digests& found) const;
};

/// Never empty. Each path is relative and has no "..". Throws if any file has only a weaker digest, so that
/// none goes unchecked.
std::vector<ChecksumEntry> parse_checksum_list(ByteView bytes);

/// Refuses all but a regular file inside `directory`.
InputFile open_listed(const std::string& directory, const Listing& entry);

} // namespace spxsign
