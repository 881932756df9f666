// The one decision whether something is trusted. It is pure: files, the store and the clock are its
// arguments.
#pragma once

#include "core/format/statement/signature_file.hpp"
#include "core/trust/entry.hpp"

namespace spxsign {

/// What the verifier itself finds some bytes to be. A signer may lie, so scopes are held against this.
struct Observed {
  Kind kind = Kind::file;
  /// Kind deb: parses the package. Called only after a signature holds, and only if the answer matters.
  std::function<PackageIdentity()> package;
  /// Kind release, likewise: the path under dists/ that was asked for, or else both Suite and Codename.
  /// A scope must allow them all.
  std::function<std::vector<std::string>()> suites;
};

/// A field of the statement, and the value that it must have.
struct Expectation {
  std::string field;
  std::string value;
};

struct Subject {
  Observed observed;
  Digests digests;
  /// The file's name without its folder; empty for standard input. Only files have one that is checked.
  std::string name;
  bool any_name = false;
  std::vector<Expectation> expectations;
  /// If the subject is a checksum list: one file in it, for which the list's signers must be enough too.
  std::optional<Observed> listed;
};

/// Proof that `decide` said yes. Nothing else makes one.
class Verified {
public:
  struct Signing {
    PublicKey key;
    Statement statement;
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

/// Throws unless `entry` lets `key` sign such a thing now. `decide` asks this of each block; a publisher asks
/// it beforehand, so as not to sign what clients would refuse.
void require_authority(const Trust& trust, const TrustEntry& entry, const Fingerprint& key,
                       const Observed& observed, Time now);

} // namespace spxsign
