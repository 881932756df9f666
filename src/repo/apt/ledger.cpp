#include "repo/apt/ledger.hpp"

#include "core/base/text.hpp"

#include <algorithm>

namespace spxsign::apt {
namespace {

/// Beside the one in apt's lists, for other folders of lists that share the store.
constexpr std::int64_t acceptances_kept = 64;

} // namespace

template <class Value> Value Ledger::stored_hex(const std::string& text) const {
  const std::optional<Value> value = parse_hex<Value>(text);
  return value ? *value : throw database_.damaged("its record of apt's releases is garbled");
}

std::vector<ReleaseMark> Ledger::floors(const Revoked& revoked) const {
  std::vector<ReleaseMark> marks;
  database_.run("SELECT key, date, digest FROM apt_floors WHERE source = ? AND suite = ? ORDER BY date DESC",
                {source_, suite_}, [&](const SqlRow& row) {
                  if (!revoked.contains(stored_hex<Fingerprint>(row.text(0)))) {
                    marks.push_back({{row.number(1)}, stored_hex<Sha256Digest>(row.text(2))});
                  }
                });
  return marks;
}

std::vector<Acceptance> Ledger::acceptances(const Sha256Digest& digest) const {
  std::vector<Acceptance> found;
  database_.run("SELECT key, time FROM apt_accepted WHERE source = ? AND suite = ? AND digest = ?",
                {source_, suite_, to_hex(digest)}, [&](const SqlRow& row) {
                  found.push_back({stored_hex<Fingerprint>(row.text(0)), {row.number(1)}});
                });
  return found;
}

std::optional<Time> Ledger::lagging_since() const {
  const auto since =
      database_.number("SELECT since FROM apt_lags WHERE source = ? AND suite = ?", {source_, suite_});
  return since ? std::optional(Time{*since}) : std::nullopt;
}

bool Ledger::has_accepted(const ReleaseMark& release, const std::vector<Fingerprint>& signers) const {
  const std::vector<Acceptance> known = acceptances(release.digest);
  return !lagging_since() && std::ranges::all_of(signers, [&](const Fingerprint& key) {
    return std::ranges::count(known, key, &Acceptance::key) > 0;
  });
}

void Ledger::accept(const ReleaseMark& release, const std::vector<Fingerprint>& signers,
                    const std::optional<Sha256Digest>& stored, Time now) const {
  const std::string digest = to_hex(release.digest);
  for (const Fingerprint& key : signers) {
    database_.run("INSERT OR REPLACE INTO apt_floors VALUES (?, ?, ?, ?, ?)",
                  {source_, suite_, to_hex(key), release.date.since_1970, digest});
    database_.run("INSERT OR REPLACE INTO apt_accepted VALUES (?, ?, ?, ?, ?)",
                  {source_, suite_, digest, to_hex(key), now.since_1970});
  }
  database_.run(
      "DELETE FROM apt_accepted WHERE source = ?1 AND suite = ?2 AND digest != ?3 AND rowid NOT IN "
      "(SELECT rowid FROM apt_accepted WHERE source = ?1 AND suite = ?2 ORDER BY rowid DESC LIMIT ?4)",
      {source_, suite_, stored ? to_hex(*stored) : digest, acceptances_kept});
  database_.run("DELETE FROM apt_lags WHERE source = ? AND suite = ?", {source_, suite_});
}

void Ledger::start_lagging(Time now) const {
  database_.run("INSERT OR IGNORE INTO apt_lags VALUES (?, ?, ?)", {source_, suite_, now.since_1970});
}

bool forget_ledgers(const TrustStore& store, const std::optional<Uri>& repository) {
  const int before = store.database().changes();
  for (const char* table : {"apt_floors", "apt_accepted", "apt_lags"}) {
    store.database().run(concat("DELETE FROM ", table, " WHERE ?1 IN ('', source)"),
                         {repository ? repository->identity() : ""});
  }
  return store.database().changes() > before;
}

} // namespace spxsign::apt
