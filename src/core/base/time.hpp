// Moments and spans in whole seconds of UTC. There is no clock here: the time is always an argument.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace spxsign {

using Seconds = std::int64_t;

inline constexpr Seconds minute = 60;
inline constexpr Seconds hour = 60 * minute;
inline constexpr Seconds day = 24 * hour;
inline constexpr Seconds year = 365 * day;

struct Time {
  Seconds since_1970 = 0;

  auto operator<=>(const Time&) const = default;
  Time operator+(Seconds span) const { return {since_1970 + span}; }
  Time operator-(Seconds span) const { return {since_1970 - span}; }
  Seconds operator-(Time earlier) const { return since_1970 - earlier.since_1970; }
};

/// 9999-12-31T23:59:59Z, the last moment that the formats can spell.
inline constexpr Time end_of_time{253'402'300'799};

/// Nothing if there is no such day or time of day, or the year is not from 1970 to 9999.
std::optional<Time> make_time(int years, int months, int days, int hours, int minutes, int seconds);

/// 2027-01-05T10:00:00Z
std::string format_time(Time time);

/// A date, meaning 00:00 UTC, or an RFC 3339 time.
std::optional<Time> parse_time(std::string_view text);

/// A number and one of the units s, m, h, d, w and y.
std::optional<Seconds> parse_span(std::string_view text);

/// Rounded down to the unit that people would say: "45 minutes", "29 days".
std::string describe_span(Seconds span);

} // namespace spxsign
