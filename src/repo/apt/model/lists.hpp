// The releases and indexes that apt keeps between runs.
#pragma once

#include "core/crypto/hash/sha2.hpp"
#include "repo/apt/model/sources.hpp"
#include "repo/os/file/descriptor.hpp"

namespace spxsign::apt {

class Lists {
public:
  explicit Lists(const Config& config) : folder_(config.lists_directory()) {}

  /// The release file that apt goes by. Empty if it has none.
  [[nodiscard]] std::string release_path(const SuiteAddress& address) const;
  /// Its bytes. Empty if it has none, or none that can be read.
  [[nodiscard]] std::string release_file(const SuiteAddress& address) const;
  /// The paths of the Packages files that apt installs from.
  [[nodiscard]] std::vector<std::string> package_indexes(const ConfiguredSuite& suite) const;

  /// Makes apt start afresh with that suite. Returns whether it had anything.
  bool purge(const SuiteAddress& address) const;

  /// Takes the lock that apt holds while it updates, or throws.
  [[nodiscard]] Descriptor lock() const;

private:
  std::string folder_;
};

/// What a file that a Release lists as `path` is called after the suite's prefix.
std::string list_name_of(std::string_view path);

/// Of a release file's canonical text. Nothing if it has none.
std::optional<Sha256Digest> release_digest(std::string_view file);

/// Removes the packages that apt has downloaded, which it would reuse by their size alone.
void empty_archive_cache(const Config& config);

} // namespace spxsign::apt
