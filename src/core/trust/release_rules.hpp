// The part of the decision that asks whether a well-signed release is the one that was wanted, and is
// current.
#pragma once

#include "core/format/release/release.hpp"
#include "core/trust/entry.hpp"
#include "core/trust/subject.hpp"

namespace spxsign {

/// The latest release of a suite that was accepted under one key.
struct Floor {
  Fingerprint key;
  ReleaseMark mark;
};

/// How far the publisher's clock may be ahead. It also bounds how long a thief's date can hold a floor.
inline constexpr Seconds clock_tolerance = 10 * minute;

/// The release that the caller asked for.
struct WantedRelease {
  /// Under dists/. Empty for a flat repository, and where it is not known.
  std::string path;
  /// That of the source which asks, if one does.
  Layout layout = Layout::unclear;
  /// If there are any, its Suite or its Codename must be one of them.
  std::vector<std::string> names;
  std::optional<std::string> origin;
  /// About other fields of the release.
  std::vector<Expectation> fields;
  /// It may not be older than these, except those of keys that are revoked.
  std::vector<Floor> floors;
  /// How far its date may be ahead of the clock. Nothing for any distance.
  std::optional<Seconds> most_ahead = clock_tolerance;
};

/// What scopes are held against. `path` is the one under dists/, and empty for a flat repository.
Observed observe_release(const Release& release, const std::string& path);

/// Whether a client that asks for `path` under dists/ may be given the release that `statement` is about.
bool belongs_at(const std::string& path, const Release& release, const Statement& statement);

/// The floors that still hold for `entry`, the latest first. Revoking a thief's key takes the thief's dates
/// with it.
std::vector<ReleaseMark> standing_floors(const Trust& trust, const TrustEntry& entry,
                                         const std::vector<Floor>& floors);

/// The two halves of ReleaseRules::require_timely, which a signer also applies beforehand.
void require_not_future(Time date, Time now, Seconds most_ahead = clock_tolerance);
/// Throws unless `next` is later than `floor`, or is the same release.
void require_succession(const ReleaseMark& floor, const ReleaseMark& next);

} // namespace spxsign
