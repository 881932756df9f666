// Lists of files with their digests: SHA256SUMS and SHA512SUMS in GNU or BSD form, .changes and .dsc.
#pragma once

#include "core/format/statement/digests.hpp"
#include "repo/os/file/input.hpp"

namespace spxsign {

inline constexpr std::size_t checksum_list_limit = 64 * mib;

/// Has at least one digest.
struct ChecksumEntry {
  /// Relative, and without "..".
  std::string path;
  std::optional<std::uint64_t> size;
  std::optional<Sha256Digest> sha256;
  std::optional<Sha512Digest> sha512;

  /// Throws Reason::altered.
  void require_match(const Digests& found) const;
};

/// Never empty. Throws if any file has only a weaker digest, so that none goes unchecked.
std::vector<ChecksumEntry> parse_checksum_list(ByteView bytes);

/// Refuses all but a regular file inside `directory`.
InputFile open_listed(const std::string& directory, const ChecksumEntry& entry);

} // namespace spxsign
