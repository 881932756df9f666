#include "core/trust/release_rules.hpp"

#include "core/base/text.hpp"
#include "core/format/release/place.hpp"

#include <algorithm>

namespace spxsign {

void require_wanted(const ReleaseQuestion& release) {
  const Release& found = release.found;
  const WantedRelease& wanted = release.wanted;
  const std::string hint = "use another mirror; if the publisher has changed it, give the new value, "
                           "for apt with 'spxsign apt enable'";
  if (wanted.origin && found.origin != *wanted.origin) {
    throw Error(Reason::origin,
                concat("its Origin is \"", found.origin, "\", not the expected \"", *wanted.origin, '"'),
                hint);
  }
  if (!wanted.names.empty() &&
      std::ranges::none_of(wanted.names, [&](const std::string& name) { return found.is_called(name); })) {
    throw Error(Reason::suite,
                concat("it is a release of ", found.names(), ", not of ", join(wanted.names, " or ")), hint);
  }
  for (const auto& [field, value] : wanted.fields) {
    if (const std::optional<std::string_view> actual = found.fields().find(field); actual != value) {
      throw Error(Reason::unexpected,
                  actual ? concat("its ", field, " is \"", *actual, "\", not the expected \"", value, '"')
                         : concat("it has no ", field, ", but \"", value, "\" is expected"),
                  hint);
    }
  }
}

bool belongs_at(const std::string& path, const Release& release, const Statement& statement) {
  const std::vector<std::string> named = ReleasePlace::of(statement).value_or(ReleasePlace()).paths;
  // The release in dists/stable/updates may well call itself "stable", and must not stand in for that suite.
  const bool lies_deeper = !named.empty() && std::ranges::all_of(named, [](const std::string& each) {
    return each.find('/') != std::string::npos;
  });
  return std::ranges::count(named, path) > 0 || (release.is_called(path) && !lies_deeper);
}

void require_place(const ReleaseQuestion& release, const Statement& statement) {
  const std::optional<ReleasePlace> place = ReleasePlace::of(statement);
  if (place && place->origin != release.found.origin) {
    throw Error(Reason::invalid, "has another Origin than its signature names",
                "do not use it, and tell the publisher: the signer made a false statement");
  }
  const std::string& path = release.wanted.path;
  if (!path.empty() && !belongs_at(path, release.found, statement)) {
    const bool names_others =
        place && !release.found.is_called(place->paths.front()) && !place->paths.front().empty();
    throw Error(Reason::suite,
                concat("it is a release of ",
                       names_others ? join(place->paths, " and ") : release.found.names(), ", not of ", path),
                "use another mirror, or ask for the suite by its own name; a publisher who has moved or "
                "linked it signs it again");
  }
}

ReleaseMark require_timely(const Trust& trust, const TrustEntry& entry, const ReleaseQuestion& release,
                           const Statement& statement, Time now) {
  const std::optional<Time> date = release.found.date ? release.found.date : statement.date;
  if (!date) {
    throw Error(Reason::rollback, "neither it nor its signature has a date, so it may be an old release",
                "have the publisher sign it again");
  }
  if (release.wanted.most_ahead) {
    require_not_future(*date, now, *release.wanted.most_ahead);
  }
  const std::vector<ReleaseMark> floors = standing_floors(trust, entry, release.wanted.floors);
  ReleaseMark mark{*date, release.found.digest};
  // Signatures of one undated release can differ in their dates. The latest that was seen counts.
  for (const ReleaseMark& floor : floors) {
    mark.date = floor.digest == mark.digest ? std::max(mark.date, floor.date) : mark.date;
  }
  for (const ReleaseMark& floor : floors) {
    require_succession(floor, mark);
  }
  return mark;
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
