// Statements about releases, and the rules that a release must meet beyond those of any signature.
#pragma once

#include "core/format/release/release.hpp"
#include "core/trust/decision.hpp"

namespace spxsign {

/// How far the publisher's clock may be ahead. It also bounds how long a thief's date can hold a floor.
inline constexpr Seconds clock_tolerance = 10 * minute;

struct ReleaseTerms {
  /// A release's Valid-Until counts too, if it is earlier.
  std::optional<Time> expires;
  std::optional<KeyringReference> keyring;
};

/// What `key` signs for a release. It needs nothing but the text, so it can be built offline.
Statement release_statement(const Release& release, const PublicKey& key, const ReleaseTerms& terms,
                            Time created);

/// What scopes are held against. `path` is the one under dists/, and empty for a flat repository.
Observed observe_release(const Release& release, const std::string& path);

/// The trust decision, and then that the release belongs at `path` and is not dated ahead.
Verified verify_release(Trust trust, const Release& release, const std::string& path,
                        const Signatures& signatures, Time now);

void require_not_future(Time date, Time now);

/// A release's place in the history of its suite.
struct ReleaseMark {
  Time date;
  Sha256Digest digest;
};

/// Throws unless `next` is later than `floor`, or is the same release.
void require_succession(const ReleaseMark& floor, const ReleaseMark& next);

/// What a Release.keyring, which anyone may have written, brings that `entry` should heed.
struct KeyringNews {
  static KeyringNews sift(const TrustEntry& entry, Revoked revoked, const KeyringFile& offered, Time now);

  /// The versions if they lead to a newer keyring, and the new revocations of the entry's keys.
  KeyringFile file;
  std::optional<Keyring> keyring;
  /// Why the versions were left out, if they are worse than old.
  std::optional<Error> problem;
};

} // namespace spxsign
