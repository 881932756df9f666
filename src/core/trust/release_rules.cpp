#include "core/trust/release_rules.hpp"

#include "core/base/text.hpp"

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
}

void require_path(const ReleaseQuestion& release) {
  const std::string& path = release.wanted.path;
  if (!path.empty() && !release.found.is_called(path)) {
    throw Error(Reason::suite, concat("it is a release of ", release.found.names(), ", not of ", path),
                "use another mirror, or ask for the suite by its own name");
  }
}

ReleaseMark require_timely(const Trust& trust, const TrustEntry& entry, const ReleaseQuestion& release,
                           Time now) {
  const ReleaseMark mark{release.found.date, release.found.digest};
  if (release.wanted.most_ahead) {
    require_not_future(mark.date, now, *release.wanted.most_ahead);
  }
  for (const ReleaseMark& floor : standing_floors(trust, entry, release.wanted.floors)) {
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
