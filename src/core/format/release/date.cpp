#include "core/format/release/date.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <ctime>

namespace spxsign {
namespace {

struct SpelledDate {
  /// Nothing before 1970.
  std::optional<Time> time;
  bool apt_reads_it = false;
};

std::string_view take_date_word(std::string_view& text) {
  text = trim(text);
  const std::string_view word = text.substr(0, text.find_first_of(white_space));
  text.remove_prefix(word.size());
  return word;
}

/// The number at the start, or -1.
int take_date_number(std::string_view& text) {
  text = trim(text);
  text.remove_prefix(text.starts_with('+') ? 1 : 0);
  int number = -1;
  text.remove_prefix(std::from_chars(text.data(), text.data() + text.size(), number).ptr - text.data());
  return number;
}

/// The same, if `separator` follows them.
int take_date_number(std::string_view& text, char separator) {
  std::string_view part = take_until(text, separator);
  const int number = take_date_number(part);
  return part.empty() ? number : -1;
}

/// apt looks at no more letters than tell the months apart, and takes what is left for January.
int month_number(std::string_view word) {
  constexpr std::array<std::pair<std::string_view, int>, 12> patterns{{{"ja*", 1},
                                                                       {"f*", 2},
                                                                       {"m?r*", 3},
                                                                       {"ap*", 4},
                                                                       {"m*", 5},
                                                                       {"j?n*", 6},
                                                                       {"j*", 7},
                                                                       {"a*", 8},
                                                                       {"s*", 9},
                                                                       {"o*", 10},
                                                                       {"n*", 11},
                                                                       {"d*", 12}}};
  for (const auto& [pattern, month] : patterns) {
    if (glob_matches(pattern, lower_case(word))) {
      return month;
    }
  }
  return 1;
}

/// How far the zone is ahead of UTC.
std::optional<Seconds> zone_offset(std::string_view zone) {
  if (zone == "UTC" || zone == "GMT" || zone == "Z") {
    return 0;
  }
  const bool has_sign = zone.starts_with('+') || zone.starts_with('-');
  std::string_view digits = zone.substr(has_sign ? 1 : 0);
  const bool is_full = has_sign && digits.size() == 4;
  const int clock = take_date_number(digits);
  if (!digits.empty() || zone.find_first_of("+-", 1) != std::string_view::npos || clock < 0 ||
      (clock != 0 && !is_full) || clock / 100 > 23 || clock % 100 > 59) {
    return std::nullopt;
  }
  return (zone.starts_with('-') ? -1 : 1) * (clock / 100 * hour + clock % 100 * minute);
}

/// What all three forms say, in whichever order.
struct DateParts {
  int years = -1;
  std::string_view month;
  int days = -1;
  std::string_view clock;
  std::string_view zone = "UTC";
};

/// The length of the weekday tells the forms apart.
DateParts take_date_parts(std::string_view weekday, std::string_view& text) {
  DateParts parts;
  if (weekday.size() == 3) {
    parts.month = take_date_word(text);
    parts.days = take_date_number(text);
    parts.clock = take_date_word(text);
    parts.years = take_date_number(text);
    return parts;
  }
  if (!weekday.ends_with(',')) {
    return parts;
  }
  if (weekday.size() == 4) {
    parts.days = take_date_number(text);
    parts.month = take_date_word(text);
    parts.years = take_date_number(text);
  } else {
    std::string_view date = take_date_word(text);
    parts.days = take_date_number(date, '-');
    parts.month = take_until(date, '-');
    const int since_1900 = take_date_number(date, '-');
    parts.years = since_1900 < 0 || !date.empty() ? -1 : 1900 + std::min(since_1900, 9999);
  }
  parts.clock = take_date_word(text);
  parts.zone = take_date_word(text);
  return parts;
}

SpelledDate read_spelled_date(std::string_view text) {
  constexpr std::string_view weekdays = "mon tue wed thu fri sat sun";
  constexpr std::string_view months = "jan feb mar apr may jun jul aug sep oct nov dec";
  const std::string weekday = lower_case(take_date_word(text));
  DateParts parts = take_date_parts(weekday, text);
  // What follows the seconds, such as a fraction, is passed over.
  std::tm clock{};
  const bool has_clock = ::strptime(std::string(parts.clock).c_str(), "%H:%M:%S", &clock) != nullptr;
  const std::optional<Seconds> offset = zone_offset(parts.zone);
  const auto within = [](int number, int least, int most) { return number >= least && number <= most; };
  if (!text.empty() || !offset || !within(parts.years, 0, 9999) || !within(parts.days, 1, 31) || !has_clock) {
    return {};
  }
  SpelledDate date{.apt_reads_it =
                       offset == 0 && std::ranges::count(split(weekdays), weekday.substr(0, 3)) > 0};
  const bool is_plain_all_the_same =
      weekday.size() == 4 && std::ranges::count(split(months), lower_case(parts.month)) > 0;
  // A day or a second too many runs over into the next month or minute.
  if (const std::optional<Time> first =
          make_time(parts.years, month_number(parts.month), 1, clock.tm_hour, clock.tm_min, 0);
      first && (date.apt_reads_it || is_plain_all_the_same)) {
    date.time = *first + ((parts.days - 1) * day + clock.tm_sec - *offset);
  }
  return date;
}

} // namespace

bool apt_reads_date(std::string_view text) { return read_spelled_date(text).apt_reads_it; }

std::optional<Time> parse_release_date(std::string_view text) {
  const std::optional<Time> time = read_spelled_date(text).time;
  return time > Time{} && time <= end_of_time ? time : std::nullopt;
}

} // namespace spxsign
