// Finds the suites that a path on disk stands for.
#pragma once

#include "core/base/error.hpp"
#include "repo/publish/suite.hpp"

#include <functional>
#include <map>

namespace spxsign {

/// Remembers each dists folder that it has read, so that naming all of its suites one by one costs no more
/// than naming the folder.
class SuiteFinder {
public:
  /// `path` is a repository's root, its dists folder, one suite, or a release file. Throws if it has none.
  std::vector<SuiteFolder> find(const std::string& path);
  /// The same, with the suites of all repositories further down.
  std::vector<SuiteFolder> find_recursively(const std::string& path);

private:
  /// The paths under dists/ that lead to each suite, by the real path of its folder.
  using Paths = std::map<std::string, std::vector<std::string>>;

  const Paths& paths_in(const std::string& root);
  std::vector<SuiteFolder> suites_of(const std::string& folder);
  SuiteFolder suite_at(const std::string& folder, std::vector<std::string> release_files);

  std::map<std::string, Paths> by_root_;
};

/// The roots of the repositories below a folder, relative to it, as aptly's prefixes make them. `unreadable`
/// is told of each folder that could not be searched.
std::vector<std::string> nested_repositories(const std::string& path,
                                             const std::function<void(const Error&)>& unreadable);

} // namespace spxsign
