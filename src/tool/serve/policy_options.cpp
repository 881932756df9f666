#include "tool/serve/policy_options.hpp"

#include "core/base/text.hpp"
#include "tool/trust/scope_options.hpp"

namespace spxsign {
namespace {

constexpr Option longest_option{"--longest", "TIME", "Only signatures that expire within this span"};

} // namespace

std::vector<Option> with_policy_options(std::vector<Option> options) {
  const std::vector<Option> scope = scope_options({});
  options.insert(options.end(), scope.begin(), scope.end());
  options.push_back(longest_option);
  return options;
}

RequestPolicy chosen_policy(const Invocation& invocation) {
  if (const std::string end = invocation.value(scope_expires).value_or(""); parse_span(end)) {
    throw usage_error(
        "--expires is the date on which signing stops, and a span would start again with each run",
        "give a date; to limit how long a signature lasts, give --longest " + end);
  }
  // A forced command outlives its date, which then is a refusal and no slip of the operator's.
  if (const std::optional<Time> end = parse_time(invocation.value(scope_expires).value_or(""));
      has_expired(end, invocation.now())) {
    throw Error(Reason::expired, "the scope ended on " + format_time(*end),
                "whoever holds the key can give a later --expires");
  }
  RequestPolicy policy{chosen_scope(invocation).applied_to(Scope())};
  if (const std::optional<std::string> longest = invocation.value(longest_option)) {
    policy.longest = parse_span(*longest);
    if (!policy.longest) {
      throw usage_error(concat("--longest cannot be \"", *longest, '"'), "give a span, such as 14d");
    }
  }
  return policy;
}

} // namespace spxsign
