// The statement that a key signs for a release.
#pragma once

#include "core/format/release/release.hpp"
#include "core/format/statement/statement.hpp"

namespace spxsign {

struct ReleaseTerms {
  /// A release's Valid-Until counts too, if it is earlier.
  std::optional<Time> expires;
  std::optional<KeyringReference> keyring;
};

/// What `key` signs for a release. It needs nothing but the text, so it can be built offline.
Statement release_statement(const Release& release, const PublicKey& key, const ReleaseTerms& terms,
                            Time created);

} // namespace spxsign
