// The next version of a keyring while it is edited and signed.
#pragma once

#include "core/format/keyring/chain.hpp"

namespace spxsign {

inline constexpr Format draft_format{"spxsign-keyring-draft", "a keyring draft", ""};
/// Room for the largest keyring and a next version as large, so that whatever was published can be edited.
inline constexpr std::size_t draft_file_limit = 2 * keyring_file_limit + kib;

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

  /// Takes along what the published file, whose last version is the base, has gained since the draft was
  /// opened: keys' own revocations and spare signatures.
  void carry(const KeyringFile& published);

  [[nodiscard]] bool changes_roots() const { return base() != nullptr && !base()->has_same_roots(version()); }
  /// Throws if clients could not read the finished file, or no version could follow this one in it.
  void require_room() const;

  /// Returns whether anything changed, in which case the signatures are dropped. Throws if the result is
  /// unfit.
  bool edit(const std::function<void(KeyringVersion&)>& change);
  [[nodiscard]] std::size_t signature_count() const { return next_.signatures.size(); }

  /// Among the roots of this version and of the one before.
  [[nodiscard]] const PublicKey* find_root(const Fingerprint& key) const;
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
  /// What stays of the published file: its anchors and revocations.
  [[nodiscard]] KeyringFile lasting() const;

  KeyringFile published_;
  SignedVersion next_;
};

/// The edits. Each throws a usage error for what cannot be meant.
void add_root(KeyringVersion& version, const PublicKey& key);
/// A key that signs already gets the new scope.
void add_signer(KeyringVersion& version, const Grant& grant);
const Grant& require_signer(const KeyringVersion& version, const Fingerprint& key);
void remove_key(KeyringVersion& version, const Fingerprint& key);
/// The key need not be in the keyring any more.
void revoke_key(KeyringVersion& version, const Fingerprint& key);

} // namespace spxsign
