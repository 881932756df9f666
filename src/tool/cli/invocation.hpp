// One run of one command: its arguments, its console, and the moment at which it runs.
#pragma once

#include "core/base/time.hpp"
#include "core/crypto/scheme/scheme.hpp"
#include "tool/cli/console.hpp"
#include "tool/cli/parse.hpp"

namespace spxsign {

/// Without a hint, the command's help is offered.
Error usage_error(std::string cause, std::string hint = "");

/// Nothing if the variable is unset or empty.
std::optional<std::string> environment(const char* name);

/// Every accessor throws Reason::usage for a value that it cannot read.
class Invocation {
public:
  Invocation(Arguments arguments, Console& console);

  [[nodiscard]] Console& console() const { return console_; }
  [[nodiscard]] const std::vector<std::string>& operands() const { return arguments_.operands; }

  [[nodiscard]] bool has(const Option& option) const;
  [[nodiscard]] std::vector<std::string> values(const Option& option) const;
  [[nodiscard]] std::optional<std::string> value(const Option& option) const;
  [[nodiscard]] std::string required(const Option& option) const;
  [[nodiscard]] std::optional<std::uint64_t> number(const Option& option, std::uint64_t least,
                                                    std::uint64_t most) const;
  /// A date, an RFC 3339 time, or a span from now.
  [[nodiscard]] std::optional<Time> time(const Option& option) const;
  /// The same for an expiry, which must lie ahead. Warns, once, if it is so near that it looks like a slip.
  [[nodiscard]] std::optional<Time> future_time(const Option& option) const;
  /// As `future_time`, and nothing for the word "never".
  [[nodiscard]] std::optional<Time> future_time_or_never(const Option& option) const;
  /// A span, or the time between now and a date on either side of it.
  [[nodiscard]] std::optional<Seconds> span(const Option& option) const;
  /// A span, or the time from `present` to a date that must not be earlier.
  [[nodiscard]] std::optional<Seconds> span_ahead(const Option& option, Time present) const;
  /// A span, or the time to `present` from a date that must not be later.
  [[nodiscard]] std::optional<Seconds> span_back(const Option& option, Time present) const;
  /// Refuses more than one of these.
  void at_most_one_of(std::initializer_list<Option> options) const;

  /// The clock when the command started.
  [[nodiscard]] Time now() const { return now_; }
  /// What statements claim as their time: SOURCE_DATE_EPOCH, or else now.
  [[nodiscard]] Time created() const;
  [[nodiscard]] unsigned threads() const { return threads_; }
  /// The chosen back end on all of those threads.
  [[nodiscard]] Engine engine() const { return Engine::preferred(threads_); }

  /// Returns if --yes was given or the operator agrees; throws otherwise.
  void confirm(std::string_view question) const;

private:
  [[nodiscard]] std::optional<Seconds> span_towards(const Option& option, Time present, bool ahead) const;

  Arguments arguments_;
  Console& console_;
  Time now_;
  unsigned threads_;
  mutable bool warned_of_near_expiry_ = false;
};

} // namespace spxsign
