// One suite of one repository, which is what a Release describes.
#pragma once

#include "repo/apt/model/uri.hpp"

namespace spxsign::apt {

struct SuiteAddress {
  [[nodiscard]] bool is_flat() const { return suite.ends_with('/'); }
  /// The folder of its Release, below the repository's root: encoded, and empty or ending in a slash.
  [[nodiscard]] std::string folder() const {
    return suite == "/" ? "" : is_flat() ? encode_path(suite) : "dists/" + encode_path(suite) + '/';
  }
  /// What the names of its files in apt's lists start with.
  [[nodiscard]] std::string list_prefix() const { return (repository / folder()).list_name(); }
  /// As in a source: "https://example.org/debian stable".
  [[nodiscard]] std::string title() const {
    const std::string uri = repository.shown();
    return uri.substr(0, uri.size() - (uri.ends_with('/') ? 1 : 0)) + ' ' + suite;
  }

  Uri repository;
  /// The path after dists/, or the folder of a flat repository.
  std::string suite;
};

} // namespace spxsign::apt
