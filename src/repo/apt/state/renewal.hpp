// When each enrolled source last had a new release, for monitoring.
#pragma once

#include "core/base/time.hpp"

#include <vector>

namespace spxsign::apt {

struct Renewal {
  /// As in a source: "https://example.org/debian stable".
  std::string source;
  /// Of the latest release that was accepted under a key that is not revoked. Nothing if there is none.
  std::optional<Time> date;
};

/// For each enrolled suite in apt's sources, by the trust store that apt uses.
std::vector<Renewal> renewals();

} // namespace spxsign::apt
