// The suites of a repository on disk, and the names of what we put beside their releases.
#pragma once

#include "core/format/release/release.hpp"

namespace spxsign {

inline constexpr std::string_view release_signature_name = "Release.spxsig";
inline constexpr std::string_view release_keyring_name = "Release.keyring";
inline constexpr std::string_view digest_folder_name = "spxsig";

/// The second name of a release's signature, which no other release shares.
std::string digest_signature_name(const Sha256Digest& digest);

/// A folder that holds a release.
struct SuiteFolder {
  /// The names under dists/ that clients can ask for `release` by. For a flat repository, one empty name.
  [[nodiscard]] std::vector<std::string> paths_for(const Release& release) const;

  std::string folder;
  /// The folder that holds dists/. Empty if there is none.
  std::string root;
  /// Its path after dists/, and those of links to it.
  std::vector<std::string> paths;
  /// InRelease and Release as far as they exist, or the one file that was named.
  std::vector<std::string> release_files;
  /// The one of `paths` that the operand spelled out, if it did.
  std::optional<std::string> named_path;
};

/// `path` is a repository's root, its dists folder, one suite, or a release file. Throws if it has none.
std::vector<SuiteFolder> find_suites(const std::string& path);

std::string read_release_file(const std::string& path);

/// The one release that all of the folder's release files hold, or an Error if they differ.
Release read_release(const SuiteFolder& suite);

} // namespace spxsign
