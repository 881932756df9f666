// What only spxsign asks of an invocation: expiries, spans, the time to sign with, and confirmation.
#include "core/base/text.hpp"
#include "tool/cli/invocation.hpp"
#include "tool/cli/terminal.hpp"

#include <cstdlib>
#include <utility>

namespace spxsign {

std::optional<Time> Invocation::future_time(const Option& option) const {
  const std::optional<Time> parsed = time(option);
  if (parsed && *parsed <= now_) {
    throw usage_error(concat(option.long_name(), ' ', format_time(*parsed), " has passed already"),
                      concat("give a later time, or check the clock, which says ", format_time(now_)));
  }
  // People write 6m or 120m for months.
  const bool in_minutes = value(option).value_or("").ends_with('m');
  if (parsed && (in_minutes || *parsed - now_ < hour) && !std::exchange(warned_of_near_expiry_, true)) {
    console_.warn(concat(option.long_name(), ' ', required(option), " is only ",
                         describe_span(*parsed - now_), " from now, at ", format_time(*parsed),
                         in_minutes ? "; m means minutes, so for six months give 180d" : ""));
  }
  return parsed;
}

std::optional<Time> Invocation::future_time_or_never(const Option& option) const {
  return value(option) == "never" ? std::nullopt : future_time(option);
}

std::optional<Seconds> Invocation::span(const Option& option) const {
  const std::optional<Time> parsed = time(option);
  return parsed ? std::optional(std::abs(*parsed - now_)) : std::nullopt;
}

std::optional<Seconds> Invocation::span_ahead(const Option& option, Time present) const {
  return span_towards(option, present, true);
}

std::optional<Seconds> Invocation::span_back(const Option& option, Time present) const {
  return span_towards(option, present, false);
}

std::optional<Seconds> Invocation::span_towards(const Option& option, Time present, bool ahead) const {
  const std::optional<Time> date = parse_time(value(option).value_or(""));
  if (!date) {
    return span(option);
  }
  if (ahead ? *date < present : *date > present) {
    throw usage_error(concat(option.long_name(), ' ', format_time(*date),
                             ahead ? " is before " : " is after ", format_time(present),
                             ", which counts as the present"),
                      concat("give ", ahead ? "a later" : "an earlier", " date, or a span such as 30d"));
  }
  return std::abs(*date - present);
}

Time Invocation::created() const {
  const std::optional<std::string> epoch = environment("SOURCE_DATE_EPOCH");
  if (!epoch) {
    return now_;
  }
  const std::optional<std::uint64_t> seconds = parse_number(*epoch);
  if (!seconds || *seconds > static_cast<std::uint64_t>(end_of_time.since_1970)) {
    throw usage_error(concat("SOURCE_DATE_EPOCH is \"", *epoch, '"'),
                      "set it to seconds since 1970, or unset it");
  }
  return {static_cast<Seconds>(*seconds)};
}

void Invocation::confirm(std::string_view question) const {
  if (has(global::yes)) {
    return;
  }
  console_.flush();
  if (!Terminal::open(concat("ask \"", question, '"'), "check what is shown, then give --yes")
           .confirm(question)) {
    throw Error(Reason::declined, "stopped at your request", "run the command again when you are ready");
  }
}

} // namespace spxsign
