// The suites of a repository on disk, and the names of what we put beside their releases.
#pragma once

#include "core/base/error.hpp"
#include "core/format/release/release.hpp"

namespace spxsign {

inline constexpr std::string_view release_signature_name = "Release.spxsig";
inline constexpr std::string_view release_keyring_name = "Release.keyring";
/// A countersigner's copy of the InRelease that it signed last. Under its own name it could take the place of
/// a mirror's.
inline constexpr std::string_view kept_release_name = "InRelease.kept";
inline constexpr std::string_view digest_folder_name = "spxsig";

/// The second name of a release's signature, which no other release shares.
std::string digest_signature_name(const Sha256Digest& digest);

/// A folder that holds a release.
struct SuiteFolder {
  /// Whether clients name this folder itself as their source, which they may do under dists/ too.
  [[nodiscard]] bool is_flat(const Release& release) const;
  /// The paths under dists/ to sign `release` for, those that it names itself first. For a flat repository,
  /// one empty path. Throws if the release says that it belongs somewhere else.
  [[nodiscard]] std::vector<std::string> paths_for(const Release& release, bool countersigning) const;
  /// `paths`, those that `release` names itself first.
  [[nodiscard]] std::vector<std::string> ordered_paths(const Release& release) const;
  /// What messages call it.
  [[nodiscard]] const std::string& name() const { return uri.empty() ? folder : uri; }
  /// `error`, about the server's file where it was about our download of that.
  [[nodiscard]] Error explain(const Error& error) const;

  std::string folder;
  /// The folder that holds dists/. Empty if there is none.
  std::string root;
  /// Its path after dists/, and those of links to it.
  std::vector<std::string> paths;
  /// InRelease and Release as far as they exist, or the one file that was named.
  std::vector<std::string> release_files;
  /// The one of `paths` that the operand spelled out, if it did.
  std::optional<std::string> named_path;
  /// For a repository that a recursive search found: its root, relative to where that started.
  std::string prefix;
  /// If the folder holds only a download of the release: where that came from, without a password.
  std::string uri;
};

/// InRelease and Release, as far as they exist.
std::vector<std::string> release_files_in(const std::string& folder);

std::string read_release_file(const std::string& path);

/// The one release that all of the folder's release files hold, or an Error if they differ.
Release read_release(const SuiteFolder& suite);

} // namespace spxsign
