// The part of the decision that asks whether a well-signed release is the one that was wanted, and is
// current.
#pragma once

#include "core/trust/entry.hpp"
#include "core/trust/subject.hpp"

namespace spxsign {

/// What the release says of itself must be what the caller wants.
void require_wanted(const ReleaseQuestion& release);

/// Whether a client that asks for `path` under dists/ may be given the release that `statement` is about.
bool belongs_at(const std::string& path, const Release& release, const Statement& statement);

/// The release must belong at the path that was asked for, and the statement must be true of it.
void require_place(const ReleaseQuestion& release, const Statement& statement);

/// The release may be neither ahead of the clock nor behind a floor. Returns its place in the history.
ReleaseMark require_timely(const Trust& trust, const TrustEntry& entry, const ReleaseQuestion& release,
                           const Statement& statement, Time now);

/// The floors that still hold for `entry`, the latest first. Revoking a thief's key takes the thief's dates
/// with it.
std::vector<ReleaseMark> standing_floors(const Trust& trust, const TrustEntry& entry,
                                         const std::vector<Floor>& floors);

/// The two halves of `require_timely`, which a signer also applies beforehand.
void require_not_future(Time date, Time now, Seconds most_ahead = clock_tolerance);
/// Throws unless `next` is later than `floor`, or is the same release.
void require_succession(const ReleaseMark& floor, const ReleaseMark& next);

} // namespace spxsign
