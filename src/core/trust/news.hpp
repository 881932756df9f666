// What a client takes from the keyring that a mirror serves beside a release.
#pragma once

#include "core/trust/entry.hpp"

#include <functional>

namespace spxsign {

/// What a Release.keyring, which anyone may have written, brings that `entry` should heed.
struct KeyringNews {
  static KeyringNews sift(const TrustEntry& entry, Revoked revoked, const KeyringFile& offered);

  /// The versions if they lead to a newer keyring, and the new revocations of the entry's keys. Nothing is
  /// left in it that was not verified, so a privileged process may read it.
  KeyringFile file;
  std::optional<Keyring> keyring;
  /// Why the versions were left out, if they are worse than old.
  std::optional<Error> problem;
};

/// `trust` once each of its entries has heeded `offered`. `ignored` is told why versions of an entry's own
/// keyring were left out.
Trust with_news(Trust trust, const KeyringFile& offered, const std::function<void(const Error&)>& ignored);

} // namespace spxsign
