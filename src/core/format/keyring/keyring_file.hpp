// A keyring as it travels: the versions that changed roots, the current one, then any keys' own revocations.
#pragma once

#include "core/format/keyring/revocation.hpp"
#include "core/format/keyring/version.hpp"

namespace spxsign {

inline constexpr std::size_t keyring_file_limit = 32 * mib;

struct SignedVersion {
  KeyringVersion version;
  /// Unverified.
  std::vector<Block> signatures;
};

struct KeyringFile {
  /// Oldest first. A file of revocations alone has none.
  std::vector<SignedVersion> versions;
  std::vector<Revocation> revocations;

  /// Checks the revocations, but not the versions' signatures: chain.hpp does that.
  static KeyringFile decode(ByteView bytes);
  /// The same, from wherever `fields` stands to its end.
  static KeyringFile read(DocumentReader& fields);
  [[nodiscard]] Revoked self_revoked() const;
  [[nodiscard]] std::string text() const;
};

} // namespace spxsign
