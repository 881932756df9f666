#include "tool/cli/invocation.hpp"

#include "core/base/text.hpp"
#include "repo/os/process/environment.hpp"

#include <algorithm>
#include <cstdlib>
#include <ctime>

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
  at_most_one_of({global::passphrase_file, global::passphrase_fd, global::passphrase_env,
                  global::passphrase_command, global::no_passphrase});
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

} // namespace spxsign
