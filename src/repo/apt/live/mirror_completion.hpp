// Puts the signatures and the keyring into a mirror whose own tool copies only what a release lists.
#pragma once

#include "repo/apt/live/live_suite.hpp"

namespace spxsign::apt {

struct CompletedSuite {
  std::string folder;
  VerifiedRelease good;
  IndexFindings indexes;
  /// False if the mirror had those very files already.
  bool changed = false;
};

/// It is the release in `mirror` that must pass, with the indexes that are there, since the server may have
/// moved on. Writes nothing unless they do.
CompletedSuite complete_mirror(LiveSuite& server, const std::string& mirror, const LiveTerms& terms,
                               unsigned threads);

} // namespace spxsign::apt
