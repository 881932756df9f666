// What a trusted key may sign, and until when.
#pragma once

#include "core/format/document/fields.hpp"
#include "core/format/statement/kind.hpp"

#include <set>

namespace spxsign {

inline constexpr std::array delegable_kinds{Kind::deb, Kind::tar, Kind::file, Kind::release};

/// "deb", "tar", "file" or "release"; nothing for any other word.
std::optional<Kind> parse_delegable_kind(std::string_view name);

struct Scope {
  std::set<Kind> kinds{delegable_kinds.begin(), delegable_kinds.end()};
  /// Patterns, of which one must match; none means no restriction.
  std::vector<std::string> packages;
  std::vector<std::string> suites;
  std::optional<Time> expires;

  bool operator==(const Scope&) const = default;

  /// A release vouches for every package that it lists, so a key that is held to some packages signs none.
  [[nodiscard]] bool allows(Kind kind) const {
    return kinds.contains(kind) && (kind != Kind::release || packages.empty());
  }
  [[nodiscard]] bool allows_package(std::string_view name) const;
  [[nodiscard]] bool allows_suite(std::string_view name) const;

  /// "deb,tar"
  [[nodiscard]] std::string kind_list() const;
  /// "deb; packages libfoo*; until 2027-01-05T00:00:00Z"
  [[nodiscard]] std::string describe() const;

  static Scope read(FieldReader& fields);
  void write(FieldWriter& fields) const;
};

/// How long before something expires that is pointed out.
inline constexpr Seconds expiry_warning = 30 * day;

/// Whatever expires at a moment is void from that moment on.
constexpr bool has_expired(std::optional<Time> expires, Time now) { return expires && *expires <= now; }

} // namespace spxsign
