// The statement that a key signs for a release.
#pragma once

#include "core/format/release/place.hpp"
#include "core/format/release/release.hpp"

namespace spxsign {

struct ReleaseTerms {
  /// A release's Valid-Until counts too, if it is earlier.
  std::optional<Time> expires;
  std::optional<KeyringReference> keyring;
  /// As in ReleasePlace. With none, the statement names neither paths nor the origin.
  std::vector<std::string> paths;
  /// For a release that has no date of its own. The default is the statement's time of creation.
  std::optional<Time> date;
};

/// What `key` signs for a release. It needs nothing but the text and the terms, so it can be built offline.
Statement release_statement(const Release& release, const PublicKey& key, const ReleaseTerms& terms,
                            Time created);

} // namespace spxsign
