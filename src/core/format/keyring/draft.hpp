// The next version of a keyring while it is edited and signed.
#pragma once

#include "core/format/keyring/chain.hpp"

namespace spxsign {

inline constexpr Format draft_format{"spxsign-keyring-draft", "a keyring draft", ""};

/// It carries the published keyring too, so that a holder who gets only the draft can see what changes.
class Draft {
public:
  /// A first version.
  explicit Draft(KeyringVersion first);
  /// The serial after `published`, with nothing else changed yet.
  explicit Draft(KeyringFile published);

  /// Checks all but the draft's own signatures, which `approvals` counts.
  static Draft decode(ByteView bytes);
  [[nodiscard]] std::string text() const;

  [[nodiscard]] const KeyringVersion& version() const { return next_.version; }
  /// The published version that it follows; null for a first one.
  [[nodiscard]] const KeyringVersion* base() const;

  /// The first version's fingerprint, which every later file carries, and so the one to publish.
  [[nodiscard]] Fingerprint origin() const;

  /// Takes along keys' own revocations, which are no part of the signed text.
  void carry(const std::vector<Revocation>& revocations);

  /// Returns whether anything changed, in which case the signatures are dropped. Throws if the result is
  /// unfit.
  bool edit(const std::function<void(KeyringVersion&)>& change);
  [[nodiscard]] std::size_t signature_count() const { return next_.signatures.size(); }

  /// Throws unless the key is a root of this version or of the one before.
  [[nodiscard]] const PublicKey& require_root(const Fingerprint& key) const;
  /// Throws unless a root made it, for this very text. It replaces that root's earlier one.
  void add_signature(const Block& signature);

  struct Approval {
    const KeyringVersion* authority;
    std::vector<const PublicKey*> roots;

    [[nodiscard]] bool is_enough() const { return roots.size() >= authority->threshold; }
  };
  /// By the earlier roots, if the draft changes them, and by its own.
  [[nodiscard]] std::vector<Approval> approvals() const;

  /// The new keyring file, once every approval is enough.
  [[nodiscard]] std::optional<KeyringFile> finished() const;

private:
  KeyringFile published_;
  /// How many of the published versions changed the roots: all, or all but the last.
  std::size_t anchors_ = 0;
  SignedVersion next_;
};

/// The edits. Each throws a usage error for what cannot be meant.
void add_root(KeyringVersion& version, const PublicKey& key);
/// A key that signs already gets the new scope.
void add_signer(KeyringVersion& version, const Grant& grant);
void remove_key(KeyringVersion& version, const Fingerprint& key);
/// The key need not be in the keyring any more.
void revoke_key(KeyringVersion& version, const Fingerprint& key);

} // namespace spxsign
