#include "tool/trust/scope_options.hpp"

#include "core/base/text.hpp"

namespace spxsign {
namespace {

constexpr Option scope_kinds{"--kinds", "LIST", "Only these of deb,tar,file,release", repeatable};
constexpr Option scope_packages{"--packages", "GLOB",
                                "Only packages whose name matches; alone it means kind deb", repeatable};
constexpr Option scope_suites{"--suites", "GLOB", "Only suites that match; alone it means kind release",
                              repeatable};

std::vector<std::string> listed_values(const Invocation& invocation, const Option& option) {
  std::vector<std::string> words;
  for (const std::string& list : invocation.values(option)) {
    // An empty shell variable must not turn a restriction into none.
    if (split(list, ", ").empty() || list.find('[') != std::string::npos) {
      throw usage_error(concat(option.long_name(), " cannot be \"", list, '"'),
                        "give names between commas; * and ? are the only wildcards");
    }
    for (const std::string_view word : split(list, ", ")) {
      words.emplace_back(word);
    }
  }
  return words;
}

} // namespace

std::vector<Option> scope_options(std::initializer_list<Option> own) {
  std::vector<Option> options = own;
  options.insert(options.end(), {scope_kinds, scope_packages, scope_suites, scope_expires});
  return options;
}

ScopeChange chosen_scope(const Invocation& invocation) {
  const std::optional<Time> expires =
      invocation.value(scope_expires) == "never" ? end_of_time : invocation.future_time(scope_expires);
  Scope scope{.kinds = {},
              .packages = listed_values(invocation, scope_packages),
              .suites = listed_values(invocation, scope_suites)};
  for (const std::string& name : listed_values(invocation, scope_kinds)) {
    const std::optional<Kind> kind = parse_delegable_kind(name);
    scope.kinds.insert(kind ? *kind
                            : throw usage_error(concat("there is no kind \"", name, '"'),
                                                "choose from deb, tar, file and release"));
  }
  if (!invocation.has(scope_kinds) && !scope.packages.empty()) {
    scope.kinds.insert(Kind::deb);
  }
  if (!invocation.has(scope_kinds) && !scope.suites.empty()) {
    scope.kinds.insert(Kind::release);
  }
  if (scope.kinds.empty()) {
    return {.expires = expires};
  }
  if ((!scope.packages.empty() && !scope.kinds.contains(Kind::deb)) ||
      (!scope.suites.empty() && !scope.kinds.contains(Kind::release))) {
    throw usage_error("--packages restricts only kind deb, and --suites only kind release",
                      "add that kind to --kinds, or leave the pattern out");
  }
  if (!scope.allows(Kind::release) && scope.kinds.erase(Kind::release) > 0) {
    scope.suites.clear();
    invocation.console().warn(
        "with --packages the key signs no release, since a release vouches for every package in it");
  }
  return {scope, expires};
}

} // namespace spxsign
