// What is trusted.
#pragma once

#include "core/format/keyring/chain.hpp"

namespace spxsign {

/// One key or one keyring under a local name. Its rules hold within it alone.
struct TrustEntry {
  std::string name;
  /// Exactly one of these two.
  std::optional<PublicKey> key;
  std::optional<Keyring> keyring;
  /// The local limit, on top of any that the keyring sets.
  Scope scope;
  /// Whether keys of the research tier count.
  bool experimental = false;
  /// It came from an enrolment file, and counts only for that source or where it is asked for by name.
  bool enrolment_only = false;
  /// An earlier version of the keyring, from which this run has followed it. The store does not keep that.
  std::optional<Fingerprint> descends_from;

  /// Of the key, or of the keyring's current version.
  [[nodiscard]] Fingerprint fingerprint() const;
  /// That one, or that of the keyring's first version, of its last change of roots, or of `descends_from`.
  [[nodiscard]] bool has_fingerprint(const Fingerprint& wanted) const;
  [[nodiscard]] std::vector<const PublicKey*> keys() const;
  /// Whether it names the key in any role, revoked included.
  [[nodiscard]] bool mentions(const Fingerprint& fingerprint) const;
};

/// An entry for the bytes of a public key or keyring file.
struct Offer {
  /// Checks the file, and that it has the fingerprint `pin` if there is one. Expiry is not judged here.
  static Offer decode(ByteView bytes, const Revoked& revoked, bool experimental,
                      std::optional<Fingerprint> pin = {});
  /// If the keyring has a version with this fingerprint, checks that the later ones follow from it. That
  /// fingerprint then vouches for the entry.
  void descend_from(const Fingerprint& version, const Revoked& revoked);

  /// Named by the key's label or the keyring's name, if it has one.
  TrustEntry entry;
  /// Empty for a key.
  KeyringFile file;
};

struct Trust {
  std::vector<std::shared_ptr<const TrustEntry>> entries;
  /// Revoked everywhere: by the administrator, or by the key itself.
  Revoked revoked;
  /// apt sets this, and then no research key counts, whatever its entry says. None ever counts for a release.
  bool refuse_research = false;
  /// If set, only the entry with this fingerprint passes, or one for which this key has signed.
  std::optional<Fingerprint> pin;
};

} // namespace spxsign
