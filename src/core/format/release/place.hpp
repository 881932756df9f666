// Where a release was published, as its statement names it. The fields are extensions, which clients of 0.1.0
// pass over.
#pragma once

#include "core/format/statement/statement.hpp"

namespace spxsign {

struct ReleasePlace {
  /// Nothing if the statement names no paths.
  static std::optional<ReleasePlace> of(const Statement& statement);
  /// The statement must have no extensions yet.
  void add_to(Statement& statement) const;

  /// Under dists/. One empty path for a flat repository.
  std::vector<std::string> paths;
  std::string origin;
};

} // namespace spxsign
