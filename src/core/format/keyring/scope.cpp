#include "core/format/keyring/scope.hpp"

#include "core/base/quote.hpp"
#include "core/base/text.hpp"

#include <algorithm>

namespace spxsign {
namespace {

bool any_pattern_allows(const std::vector<std::string>& patterns, std::string_view name) {
  return patterns.empty() || std::ranges::any_of(patterns, [&](const std::string& pattern) {
           return glob_matches(pattern, name);
         });
}

/// "; packages libfoo* bar". A pattern cannot pass for two, or for a further limit.
std::string describe_patterns(std::string_view heading, const std::vector<std::string>& patterns) {
  std::string shown = patterns.empty() ? "" : concat("; ", heading);
  for (const std::string& pattern : patterns) {
    shown += ' ' + in_quotes_if_unclear(pattern, " ;()");
  }
  return shown;
}

} // namespace

std::optional<Kind> parse_delegable_kind(std::string_view name) {
  const std::optional<Kind> kind = parse_kind(name);
  return std::ranges::count(delegable_kinds, kind) > 0 ? kind : std::nullopt;
}

bool Scope::allows_package(std::string_view name) const { return any_pattern_allows(packages, name); }

bool Scope::allows_suite(std::string_view name) const { return any_pattern_allows(suites, name); }

std::string Scope::kind_list() const {
  std::vector<std::string> names;
  std::ranges::transform(kinds, std::back_inserter(names),
                         [](Kind kind) { return std::string(kind_name(kind)); });
  return join(names, ",");
}

std::string Scope::describe() const {
  return concat(kind_list(), describe_patterns("packages", packages), describe_patterns("suites", suites),
                expires ? "; until " + format_time(*expires) : "");
}

Scope Scope::read(FieldReader& fields) {
  Scope scope{.kinds = {}};
  const std::string list = fields.text("Kinds");
  for (const std::string_view name : split(list, ",")) {
    require_no_later_kind(name);
    if (const std::optional<Kind> kind = parse_delegable_kind(name)) {
      scope.kinds.insert(*kind);
    }
  }
  if (scope.kind_list() != list) {
    throw fields.bad_value("Kinds");
  }
  scope.packages = fields.repeated_text("Packages");
  scope.suites = fields.repeated_text("Suites");
  scope.expires = fields.optional_time("Until");
  return scope;
}

void Scope::write(FieldWriter& fields) const {
  fields.add("Kinds", kind_list());
  for (const std::string& pattern : packages) {
    fields.add("Packages", pattern);
  }
  for (const std::string& pattern : suites) {
    fields.add("Suites", pattern);
  }
  fields.add("Until", expires);
}

} // namespace spxsign
