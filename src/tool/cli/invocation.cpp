#include "tool/cli/invocation.hpp"

#include "core/base/text.hpp"
#include "repo/os/process/environment.hpp"
#include "tool/cli/terminal.hpp"

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <utility>

#include <sched.h>

namespace spxsign {
namespace {

constexpr unsigned most_threads = 1024;

unsigned usable_cores() {
  cpu_set_t cores;
  return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? static_cast<unsigned>(CPU_COUNT(&cores)) : 1;
}

/// A command line names a secret's variable as env:NAME, or with an option such as --passphrase-env.
void withhold_named_secrets(const Arguments& arguments) {
  const auto withhold = [](const std::vector<std::string>& words, std::string_view prefix) {
    for (const std::string& word : words) {
      if (word.starts_with(prefix)) {
        withhold_variable(word.substr(prefix.size()));
      }
    }
  };
  withhold(arguments.operands, "env:");
  for (const auto& [option, values] : arguments.options) {
    withhold(values, option.ends_with("-env") ? "" : "env:");
  }
}

} // namespace

Error usage_error(std::string cause, std::string hint) {
  return {Reason::usage, std::move(cause), std::move(hint)};
}

std::optional<std::string> environment(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr || *value == '\0' ? std::nullopt : std::optional<std::string>(value);
}

Invocation::Invocation(Arguments arguments, Console& console)
    : arguments_(std::move(arguments)), console_(console), now_{std::time(nullptr)},
      threads_(static_cast<unsigned>(number(global::jobs, 1, most_threads).value_or(usable_cores()))) {
  withhold_named_secrets(arguments_);
  at_most_one_of(
      {global::passphrase_file, global::passphrase_fd, global::passphrase_env, global::no_passphrase});
  if (const std::optional<std::string> backend = environment("SPXSIGN_BACKEND")) {
    force_backend(*backend);
  }
}

bool Invocation::has(const Option& option) const { return arguments_.options.contains(option.long_name()); }

std::vector<std::string> Invocation::values(const Option& option) const {
  return has(option) ? arguments_.options.at(option.long_name()) : std::vector<std::string>();
}

std::optional<std::string> Invocation::value(const Option& option) const {
  return has(option) ? std::optional(values(option).front()) : std::nullopt;
}

std::string Invocation::required(const Option& option) const {
  if (!has(option)) {
    const std::string_view name = option.short_name().empty() ? option.long_name() : option.short_name();
    throw usage_error(concat(name, ' ', option.value, " is missing"));
  }
  return *value(option);
}

std::optional<std::uint64_t> Invocation::number(const Option& option, std::uint64_t least,
                                                std::uint64_t most) const {
  if (!has(option)) {
    return std::nullopt;
  }
  const std::optional<std::uint64_t> parsed = parse_number(required(option));
  if (!parsed || *parsed < least || *parsed > most) {
    throw usage_error(concat(option.long_name(), " takes a number from ", least, " to ", most, ", not \"",
                             required(option), '"'));
  }
  return parsed;
}

std::optional<Time> Invocation::time(const Option& option) const {
  if (!has(option)) {
    return std::nullopt;
  }
  const std::string text = required(option);
  const std::optional<Seconds> ahead = parse_span(text);
  const std::optional<Time> parsed = ahead ? now_ + *ahead : parse_time(text);
  if (!parsed || *parsed > end_of_time) {
    throw usage_error(concat(option.long_name(), " takes a time, not \"", text, '"'),
                      "give a date (2027-06-30), a time (2027-06-30T12:00:00Z) or a span (12h, 90d, 2y)");
  }
  return parsed;
}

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

void Invocation::at_most_one_of(std::initializer_list<Option> options) const {
  std::vector<std::string> given;
  for (const Option& option : options) {
    if (has(option)) {
      given.emplace_back(option.long_name());
    }
  }
  if (given.size() > 1) {
    throw usage_error(join(given, " and ") + " cannot be combined");
  }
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
