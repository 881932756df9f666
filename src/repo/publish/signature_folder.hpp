// The files that stand beside a release, or below --output: reading them, and replacing them safely.
#pragma once

#include "core/format/keyring/keyring_file.hpp"
#include "core/format/statement/signature_file.hpp"
#include "repo/os/file/lock.hpp"
#include "repo/publish/suite.hpp"

namespace spxsign {

/// The folder that holds the signatures of one of a suite's paths, which is empty for a flat repository.
std::string signature_folder(const SuiteFolder& suite, const std::string& path, const std::string& elsewhere);

/// Empty if there is no such file.
Buffer read_published_signature(const std::string& path);
/// Empty if the folder has no Release.keyring.
KeyringFile read_published_keyring(const std::string& folder);

/// The blocks of Release.spxsig. It is the publisher's own file, so its word is taken.
std::vector<Block> last_signed(const std::string& folder);
/// The blocks that stand under a release's digest.
std::vector<Block> signed_earlier(const std::string& folder, const Sha256Digest& release);
/// What --append adds to: all that is published about a release, under either of the two names.
Buffer signatures_to_keep(const std::string& folder, const Sha256Digest& release);

/// All that stands beside one release.
struct SignatureFiles {
  /// Whether `put_in` would leave each of them as it is.
  [[nodiscard]] bool are_in(const std::string& folder) const;
  /// Writes them in an order that a client survives at any point, and removes the signatures of releases that
  /// were replaced more than `keep` ago. The caller holds the folder's lock.
  void put_in(const std::string& folder, Seconds keep) const;

  Sha256Digest release;
  Buffer signatures;
  /// Empty if there is none.
  std::string keyring;
  /// Set for a countersigner, and empty if the release is no InRelease.
  std::optional<std::string> kept_release;
};

/// Makes the folder if need be.
FileLock lock_signature_folder(const std::string& folder);

} // namespace spxsign
