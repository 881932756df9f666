// The Date and Valid-Until of a Release.
#pragma once

#include "core/base/time.hpp"

namespace spxsign {

/// Whether apt can read it (RFC1123StrToTime in contrib/strutl.cc). apt takes three forms, all in UTC:
/// "Sun, 06 Nov 1994 08:49:37 GMT", "Sunday, 06-Nov-94 08:49:37 GMT" and "Sun Nov  6 08:49:37 1994".
bool apt_reads_date(std::string_view text);

/// The time that apt reads. The first form may also have a zone such as +0200 or an unknown weekday, which
/// leave no doubt about the time. Nothing for other texts, and for a time up to the start of 1970, which to
/// apt is as good as none.
std::optional<Time> parse_release_date(std::string_view text);

} // namespace spxsign
