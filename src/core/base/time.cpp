#include "core/base/time.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <chrono>

namespace spxsign {
namespace {

/// Whether `text` looks like `shape`, in which 0 stands for any digit.
bool has_shape(std::string_view text, std::string_view shape) {
  return std::ranges::equal(
      text, shape, [](char c, char wanted) { return wanted == '0' ? c >= '0' && c <= '9' : c == wanted; });
}

int digits_at(std::string_view text, std::size_t start, std::size_t count) {
  int number = 0;
  for (const char digit : text.substr(start, count)) {
    number = 10 * number + (digit - '0');
  }
  return number;
}

std::string padded(std::int64_t number, std::size_t width) {
  const std::string digits = std::to_string(number);
  return std::string(width - std::min(width, digits.size()), '0') + digits;
}

/// The end of an RFC 3339 time: an optional fraction, which is dropped, then Z or an offset.
std::optional<Seconds> parse_zone(std::string_view text) {
  if (text.size() > 1 && text[0] == '.' && has_shape(text.substr(1, 1), "0")) {
    text.remove_prefix(std::min(text.find_first_not_of("0123456789", 1), text.size()));
  }
  if (text == "Z" || text == "z") {
    return 0;
  }
  if ((!has_shape(text, "+00:00") && !has_shape(text, "-00:00")) || digits_at(text, 1, 2) > 23 ||
      digits_at(text, 4, 2) > 59) {
    return std::nullopt;
  }
  const Seconds offset = digits_at(text, 1, 2) * hour + digits_at(text, 4, 2) * minute;
  return text[0] == '-' ? -offset : offset;
}

} // namespace

std::optional<Time> make_time(int years, int months, int days, int hours, int minutes, int seconds) {
  const auto within = [](int value, int low, int high) { return value >= low && value <= high; };
  if (!within(years, 1970, 9999) || !within(months, 1, 12) || !within(days, 1, 31) || !within(hours, 0, 23) ||
      !within(minutes, 0, 59) || !within(seconds, 0, 59)) {
    return std::nullopt;
  }
  const std::chrono::year_month_day date = std::chrono::year(years) / months / days;
  if (!date.ok()) {
    return std::nullopt;
  }
  return Time{std::chrono::sys_days(date).time_since_epoch().count() * day + hours * hour + minutes * minute +
              seconds};
}

std::string format_time(Time time) {
  const Seconds total = std::clamp(time, Time{}, end_of_time).since_1970;
  const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(total / day))};
  return concat(padded(static_cast<int>(date.year()), 4), '-', padded(static_cast<unsigned>(date.month()), 2),
                '-', padded(static_cast<unsigned>(date.day()), 2), 'T', padded(total % day / hour, 2), ':',
                padded(total % hour / minute, 2), ':', padded(total % minute, 2), 'Z');
}

std::optional<Time> parse_time(std::string_view text) {
  if (!has_shape(text.substr(0, 10), "0000-00-00")) {
    return std::nullopt;
  }
  const std::string_view clock = text.size() == 10 ? "T00:00:00Z" : text.substr(10);
  if ((clock[0] != 'T' && clock[0] != 't' && clock[0] != ' ') || !has_shape(clock.substr(1, 8), "00:00:00")) {
    return std::nullopt;
  }
  const std::optional<Seconds> zone = parse_zone(clock.substr(9));
  const std::optional<Time> local =
      make_time(digits_at(text, 0, 4), digits_at(text, 5, 2), digits_at(text, 8, 2), digits_at(clock, 1, 2),
                digits_at(clock, 4, 2), digits_at(clock, 7, 2));
  if (!zone || !local || *local - *zone < Time{} || *local - *zone > end_of_time) {
    return std::nullopt;
  }
  return *local - *zone;
}

std::optional<Seconds> parse_span(std::string_view text) {
  if (text.empty()) {
    return std::nullopt;
  }
  Seconds unit = 0;
  switch (text.back()) {
  case 's': unit = 1; break;
  case 'm': unit = minute; break;
  case 'h': unit = hour; break;
  case 'd': unit = day; break;
  case 'w': unit = 7 * day; break;
  case 'y': unit = year; break;
  default: return std::nullopt;
  }
  const std::optional<std::uint64_t> count = parse_number(text.substr(0, text.size() - 1));
  if (!count || *count > static_cast<std::uint64_t>(end_of_time.since_1970 / unit)) {
    return std::nullopt;
  }
  return static_cast<Seconds>(*count) * unit;
}

std::string describe_span(Seconds span) {
  if (span >= 2 * day) {
    return count_of(span / day, "day");
  }
  if (span >= 2 * hour) {
    return count_of(span / hour, "hour");
  }
  return span >= 2 * minute ? count_of(span / minute, "minute")
                            : count_of(std::max<Seconds>(span, 0), "second");
}

} // namespace spxsign
