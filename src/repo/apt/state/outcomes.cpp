#include "repo/apt/state/outcomes.hpp"

#include "repo/os/file/path.hpp"
#include "repo/store/schema.hpp"
#include "repo/store/tables.hpp"

#include <algorithm>
#include <array>

namespace spxsign::apt {
namespace {

std::string_view setback_word(SetbackKind kind) {
  constexpr std::array<std::string_view, 4> words{"refusal", "outage", "lag", "package"};
  return words.at(static_cast<std::size_t>(kind));
}

/// A release lasts for as long as enough of its signatures do.
Time expiry_of(const Verified& release) {
  std::vector<Time> times;
  for (const Verified::Signing& signing : release.signings()) {
    times.push_back(signing.block.statement.expires.value_or(end_of_time));
  }
  std::ranges::sort(times, std::greater());
  const std::optional<Keyring>& keyring = release.entry().keyring;
  return times.at(keyring ? keyring->current.needed_for(Kind::release) - 1 : 0);
}

} // namespace

std::optional<Success> Outcomes::last_success() const {
  std::optional<Success> found;
  if (has_outcome_tables(database_)) {
    database_.run("SELECT time, signed, expires FROM apt_successes WHERE source = ? AND suite = ?",
                  {source_, suite_}, [&](const SqlRow& row) {
                    const Time expires{row.number(2)};
                    found = {{row.number(0)},
                             {row.number(1)},
                             expires == end_of_time ? std::nullopt : std::optional(expires)};
                  });
  }
  return found;
}

std::optional<Setback> Outcomes::last(SetbackKind kind) const {
  std::optional<Setback> found;
  if (has_outcome_tables(database_)) {
    database_.run("SELECT time, since, reason, cause, stands FROM apt_setbacks "
                  "WHERE source = ? AND suite = ? AND kind = ?",
                  {source_, suite_, setback_word(kind)}, [&](const SqlRow& row) {
                    found = {{row.number(0)}, {row.number(1)}, row.text(2), row.text(3), row.number(4) != 0};
                  });
  }
  return found;
}

void Outcomes::note_success(const Verified& release, Time now, bool still_behind) const {
  Time signed_at;
  for (const Verified::Signing& signing : release.signings()) {
    signed_at = std::max(signed_at, signing.block.statement.created);
  }
  end_setbacks(still_behind ? setback_word(SetbackKind::lag) : "");
  database_.run("INSERT OR REPLACE INTO apt_successes VALUES (?, ?, ?, ?, ?)",
                {source_, suite_, now.since_1970, signed_at.since_1970, expiry_of(release).since_1970});
}

void Outcomes::note_setback(SetbackKind kind, Reason reason, std::string_view cause, Time now) const {
  add_outcome_tables(database_);
  if (kind == SetbackKind::lag) {
    end_setbacks(setback_word(kind)); // The update got through, if only with the old lists.
  }
  database_.run("INSERT INTO apt_setbacks VALUES (?1, ?2, ?3, ?4, ?4, ?5, ?6, 1) ON CONFLICT DO UPDATE "
                "SET time = ?4, since = iif(stands, since, ?4), reason = ?5, cause = ?6, stands = 1",
                {source_, suite_, setback_word(kind), now.since_1970, reason_word(reason),
                 cause.substr(0, longest_cause)});
}

void Outcomes::end_setbacks(std::string_view spared) const {
  add_outcome_tables(database_);
  database_.run("UPDATE apt_setbacks SET stands = 0 WHERE source = ? AND suite = ? AND stands AND kind != ?",
                {source_, suite_, spared});
}

std::optional<std::string> record_outcome(const std::string& store_path, const SuiteAddress& address,
                                          const std::function<void(const Outcomes&)>& note) {
  // A lost store is not made anew here, since its loss is what a status should tell.
  const std::optional<Error> failure = attempt([&] {
    if (exists(store_path)) {
      TrustStore::modify(store_path, [&](TrustStore& store) { note(Outcomes(store, address)); });
    }
  });
  if (!failure) {
    return std::nullopt;
  }
  return "spxsign could not record how this ended, so its status is out of date: " + failure->message();
}

} // namespace spxsign::apt
