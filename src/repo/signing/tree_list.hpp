// The checksum list that `sign --list` writes: files and whole trees, in the form of sha256sum.
#pragma once

#include "core/base/error.hpp"

#include <functional>
#include <vector>

namespace spxsign {

class TreeList {
public:
  /// Finds the files under `paths`, which must lie in the folder of `list` or below. The list and its
  /// `signature` are left out, and so is whatever `verify --check` would refuse, of which `skipped` is told.
  /// Temporary files that a killed run has left are removed on the way.
  TreeList(const std::string& list, const std::string& signature, const std::vector<std::string>& paths,
           const std::function<void(const std::string& warning)>& skipped);

  [[nodiscard]] std::size_t size() const { return names_.size(); }

  /// Reads every file, and calls `file_done` after each on any thread. The same files give the same text.
  [[nodiscard]] std::string text(unsigned threads, const std::function<void()>& file_done) const;

private:
  std::string folder_;
  /// Relative to the folder, and sorted.
  std::vector<std::string> names_;
};

/// Throws a usage error unless a list can be written there, which replaces nothing but another list.
void require_place_for_list(const std::string& list);

} // namespace spxsign
