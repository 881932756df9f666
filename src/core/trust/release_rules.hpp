// The part of the decision that asks whether a well-signed release is the one that was wanted, and is
// current.
#pragma once

#include "core/format/release/release.hpp"
#include "core/trust/entry.hpp"
#include "core/trust/subject.hpp"

namespace spxsign {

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
