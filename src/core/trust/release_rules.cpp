#include "core/trust/release_rules.hpp"

#include "core/base/text.hpp"
#include "core/format/release/place.hpp"

#include <algorithm>

namespace spxsign {
namespace {

class AskedRelease final : public ReleaseRules {
public:
  AskedRelease(Release found, WantedRelease wanted) : found_(std::move(found)), wanted_(std::move(wanted)) {}

  void require_wanted() const override;
  void require_place(const Statement& statement) const override;
  [[nodiscard]] ReleaseMark require_timely(const Trust& trust, const TrustEntry& entry,
                                           const Statement& statement, Time now) const override;

private:
  Release found_;
  WantedRelease wanted_;
};

void AskedRelease::require_wanted() const {
  const std::string hint = "use another mirror; if the publisher has changed it, give the new value, "
                           "for apt with 'spxsign apt enable'";
  if (wanted_.origin && found_.origin != *wanted_.origin) {
    throw Error(Reason::origin,
                concat("its Origin is \"", found_.origin, "\", not the expected \"", *wanted_.origin, '"'),
                hint);
  }
  if (!wanted_.names.empty() &&
      std::ranges::none_of(wanted_.names, [&](const std::string& name) { return found_.is_called(name); })) {
    throw Error(Reason::suite,
                concat("it is a release of ", found_.names(), ", not of ", join(wanted_.names, " or ")),
                hint);
  }
  // The other kind would leave the source without packages, and its date would shut out the real release.
  if (wanted_.layout != Layout::unclear) {
    if (const Layout layout = found_.layout(); layout != Layout::unclear && layout != wanted_.layout) {
      throw Error(Reason::suite,
                  layout == Layout::flat ? "it is the release of a flat repository, not of a suite"
                                         : "it lists no index at its top, so it is no flat repository",
                  "use another mirror, or correct the source, which finds no packages in it");
    }
  }
  for (const auto& [field, value] : wanted_.fields) {
    if (const std::optional<std::string_view> actual = found_.fields().find(field); actual != value) {
      throw Error(Reason::unexpected,
                  actual ? concat("its ", field, " is \"", *actual, "\", not the expected \"", value, '"')
                         : concat("it has no ", field, ", but \"", value, "\" is expected"),
                  hint);
    }
  }
}

void AskedRelease::require_place(const Statement& statement) const {
  const std::optional<ReleasePlace> place = ReleasePlace::of(statement);
  if (place && place->origin != found_.origin) {
    throw Error(Reason::invalid, "has another Origin than its signature names",
                "do not use it, and tell the publisher: the signer made a false statement");
  }
  const std::string& path = wanted_.path;
  if (!path.empty() && !belongs_at(path, found_, statement)) {
    const bool names_others =
        place && !found_.is_called(place->paths.front()) && !place->paths.front().empty();
    throw Error(Reason::suite,
                concat("it is a release of ", names_others ? join(place->paths, " and ") : found_.names(),
                       ", not of ", path),
                "use another mirror, or ask for the suite by its own name; a publisher who has moved or "
                "linked it signs it again");
  }
}

ReleaseMark AskedRelease::require_timely(const Trust& trust, const TrustEntry& entry,
                                         const Statement& statement, Time now) const {
  const std::optional<Time> date = found_.date ? found_.date : statement.date;
  if (!date) {
    throw Error(Reason::rollback, "neither it nor its signature has a date, so it may be an old release",
                "have the publisher sign it again");
  }
  if (wanted_.most_ahead) {
    require_not_future(*date, now, *wanted_.most_ahead);
  }
  const std::vector<ReleaseMark> floors = standing_floors(trust, entry, wanted_.floors);
  ReleaseMark mark{*date, found_.digest};
  // Signatures of one undated release can differ in their dates. The latest that was seen counts.
  for (const ReleaseMark& floor : floors) {
    mark.date = floor.digest == mark.digest ? std::max(mark.date, floor.date) : mark.date;
  }
  for (const ReleaseMark& floor : floors) {
    require_succession(floor, mark);
  }
  return mark;
}

} // namespace

Observed observe_release(const Release& release, const std::string& path) {
  std::vector<std::string> suites =
      path.empty() ? std::vector{release.suite, release.codename} : std::vector{path};
  std::erase(suites, "");
  return {.kind = Kind::release, .suites = [suites] { return suites; }};
}

Subject Subject::of_release(Release found, WantedRelease wanted) {
  Subject subject{observe_release(found, wanted.path), Digests::of(as_bytes(found.text))};
  subject.release = std::make_shared<AskedRelease>(std::move(found), std::move(wanted));
  return subject;
}

bool belongs_at(const std::string& path, const Release& release, const Statement& statement) {
  const std::vector<std::string> named = ReleasePlace::of(statement).value_or(ReleasePlace()).paths;
  const auto any_named = [&](const auto& holds) { return std::ranges::any_of(named, holds); };
  // The release in dists/stable/updates may well call itself "stable", and must not stand in for that suite,
  // whatever other links lead to it.
  const bool has_own_folder = any_named([&](const std::string& each) {
    return release.is_called(each) && each.find('/') == std::string::npos;
  });
  const bool lies_deeper = any_named([&](const std::string& each) {
    return has_own_folder ? each.starts_with(path + '/') : each.find('/') != std::string::npos;
  });
  return std::ranges::count(named, path) > 0 || (release.is_called(path) && !lies_deeper);
}

std::vector<ReleaseMark> standing_floors(const Trust& trust, const TrustEntry& entry,
                                         const std::vector<Floor>& floors) {
  std::vector<ReleaseMark> marks;
  for (const auto& [key, mark] : floors) {
    if (!trust.revoked.contains(key) && !(entry.keyring && entry.keyring->revoked.contains(key))) {
      marks.push_back(mark);
    }
  }
  std::ranges::sort(marks, std::greater(), [](const ReleaseMark& mark) { return mark.date.since_1970; });
  return marks;
}

void require_not_future(Time date, Time now, Seconds most_ahead) {
  if (date - now > most_ahead) {
    throw Error(
        Reason::future,
        concat("its date, ", format_time(date), ", is ", describe_span(date - now), " ahead of the clock"),
        "check the clock, here and at the publisher");
  }
}

void require_succession(const ReleaseMark& floor, const ReleaseMark& next) {
  if (next.date < floor.date) {
    throw Error(Reason::rollback,
                concat("it is from ", format_time(next.date), ", older than the release of ",
                       format_time(floor.date), " that came before it"),
                "wait for the mirror to catch up, or use another");
  }
  if (next.date == floor.date && next.digest != floor.digest) {
    throw Error(Reason::conflict,
                concat("another release of the same date, ", format_time(next.date), ", came before it"),
                "have the publisher generate it again with a later Date");
  }
}

} // namespace spxsign
