// The one decision whether something is trusted. It is pure: files, the store and the clock are its
// arguments.
#pragma once

#include "core/format/log/inclusion.hpp"
#include "core/format/statement/signature_file.hpp"
#include "core/trust/permission.hpp"

namespace spxsign {

/// Proof that `decide` said yes. Nothing else makes one.
class Verified {
public:
  struct Signing {
    PublicKey key;
    Block block;
    /// For a release: its place in the history of its suite.
    std::optional<ReleaseMark> mark;
    /// If the keyring has a log policy: the proof that met it.
    std::optional<Inclusion> inclusion;
  };

  [[nodiscard]] const TrustEntry& entry() const { return *entry_; }
  /// Every key of the entry whose signature counted, each once. Never empty.
  [[nodiscard]] const std::vector<Signing>& signings() const { return signings_; }

private:
  friend Verified decide(const Trust& trust, const Subject& subject, const Signatures& signatures, Time now,
                         SignatureMemo* memo);
  Verified(std::shared_ptr<const TrustEntry> entry, std::vector<Signing> signings)
      : entry_(std::move(entry)), signings_(std::move(signings)) {}

  std::shared_ptr<const TrustEntry> entry_;
  std::vector<Signing> signings_;
};

/// Passes if any one entry has enough good blocks. Otherwise throws the refusal of the block that came
/// closest.
Verified decide(const Trust& trust, const Subject& subject, const Signatures& signatures, Time now,
                SignatureMemo* memo = nullptr);

/// The record that a key's signature once passed `decide`.
struct Acceptance {
  Fingerprint key;
  Time time;
  /// Only its text and evidence are read, and only under a log policy.
  Block logged;
};

/// The same decision for a subject that has passed before, and whose signatures were not kept. Keys, scopes,
/// the threshold, the log policy and what the caller wants are judged as they are now, and expiry as of each
/// acceptance.
void decide_again(const Trust& trust, const Subject& subject, const std::vector<Acceptance>& acceptances);

} // namespace spxsign
