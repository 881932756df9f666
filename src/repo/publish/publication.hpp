// Signing a suite takes three steps: prepare, have the statement signed, publish. The middle one may happen
// on another machine, and the other two in different runs.
#pragma once

#include "core/format/keyring/keyring_file.hpp"
#include "core/format/release/signing.hpp"
#include "core/format/statement/signature_file.hpp"
#include "repo/publish/suite.hpp"

namespace spxsign {

struct PublishOptions {
  /// If set, signatures go below this folder instead of beside the release.
  std::string output;
  /// A keyring, revocations, or both. What is published already stays unless this supersedes it.
  KeyringFile keyring;
  /// If there are any, one of their keys must have signed the release.
  std::vector<std::string> openpgp_keyrings;
  bool append = false;
  /// How long a signature stays under its digest once its release is replaced.
  Seconds keep = 7 * day;
  unsigned threads = 1;
};

/// The folder that holds the signatures of one of a suite's paths, which is empty for a flat repository.
std::string signature_folder(const SuiteFolder& suite, const std::string& path, const std::string& elsewhere);

/// Empty if there is no such file.
Buffer read_published_signature(const std::string& path);
/// Empty if the folder has no Release.keyring.
KeyringFile read_published_keyring(const std::string& folder);

class Publication {
public:
  /// Checks the release, its indexes, and that clients would take a signature by `key`. Writes nothing.
  Publication(SuiteFolder suite, const PublicKey& key, PublishOptions options, Time now);

  [[nodiscard]] const SuiteFolder& suite() const { return suite_; }
  [[nodiscard]] const Release& release() const { return release_; }
  /// Where the signatures go.
  [[nodiscard]] const std::vector<std::string>& folders() const { return folders_; }
  /// For the statement: the keyring that goes out with it, if there is one.
  [[nodiscard]] std::optional<KeyringReference> keyring() const { return reference_; }
  /// What the publisher should know. Publishing may add to it.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

  /// Writes the files in an order that a client survives at any point. Returns the path of Release.spxsig.
  std::string publish(const Block& signature);

private:
  void check_contents();
  void check_date(const std::string& folder);
  void check_authority(const PublicKey& key, const std::vector<std::string>& paths);
  void warn_of_expiry(const KeyringVersion& version);
  [[nodiscard]] KeyringFile keyring_for(const std::string& folder) const;
  void publish_in(const std::string& folder, const Block& signature);

  SuiteFolder suite_;
  PublishOptions options_;
  Time now_;
  Release release_;
  std::vector<std::string> folders_;
  std::optional<KeyringReference> reference_;
  std::size_t signers_needed_ = 1;
  std::vector<std::string> warnings_;
};

} // namespace spxsign
