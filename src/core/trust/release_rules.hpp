// The part of the decision that asks whether a well-signed release is the one that was wanted, and is
// current.
#pragma once

#include "core/trust/entry.hpp"
#include "core/trust/subject.hpp"

namespace spxsign {

/// What the release says of itself must be what the caller wants.
void require_wanted(const ReleaseQuestion& release);

/// The release must belong at the path that was asked for.
void require_path(const ReleaseQuestion& release);

/// The release may be neither ahead of the clock nor behind a floor. Returns its place in the history.
ReleaseMark require_timely(const Trust& trust, const TrustEntry& entry, const ReleaseQuestion& release,
                           Time now);

/// The floors that still hold for `entry`, the latest first. Revoking a thief's key takes the thief's dates
/// with it.
std::vector<ReleaseMark> standing_floors(const Trust& trust, const TrustEntry& entry,
                                         const std::vector<Floor>& floors);

/// The two halves of `require_timely`, which a signer also applies beforehand.
void require_not_future(Time date, Time now, Seconds most_ahead = clock_tolerance);
/// Throws unless `next` is later than `floor`, or is the same release.
void require_succession(const ReleaseMark& floor, const ReleaseMark& next);

} // namespace spxsign
