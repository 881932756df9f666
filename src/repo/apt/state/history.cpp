#include "repo/apt/state/history.hpp"

#include "core/base/text.hpp"
#include "repo/store/schema.hpp"
#include "repo/store/tables.hpp"

namespace spxsign::apt {
namespace {

/// A store of 0.1.0 has no history, but its ledger knows the last few releases. These are the history's
/// columns.
constexpr std::string_view history_in_ledger =
    "SELECT time, source, suite, digest, key, '', 0, 0, '' FROM apt_accepted ORDER BY rowid";

} // namespace

void add_to_history(const TrustStore& store, const std::string& source, const std::string& suite,
                    const Verified& release, Time now) {
  const Database& database = store.database();
  if (!has_history_tables(database)) {
    add_history_tables(database);
    database.run(concat("INSERT INTO apt_history ", history_in_ledger));
  }
  for (const auto& [key, block, mark, inclusion] : release.signings()) {
    const LogPlace place = inclusion ? inclusion->place : LogPlace();
    database.run("INSERT OR IGNORE INTO apt_history VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                 {now.since_1970, source, suite, to_hex(mark.value().digest), to_hex(key.fingerprint()),
                  place.origin, static_cast<std::int64_t>(place.index), static_cast<std::int64_t>(place.size),
                  inclusion ? to_hex(log_leaf_hash(as_bytes(block.text))) : ""});
  }
  database.run(
      "DELETE FROM apt_history WHERE source = ?1 AND suite = ?2 AND rowid NOT IN "
      "(SELECT rowid FROM apt_history WHERE source = ?1 AND suite = ?2 ORDER BY rowid DESC LIMIT ?3)",
      {source, suite, history_kept});
}

std::vector<HistoryItem> read_history(const TrustStore& store) {
  std::vector<HistoryItem> items;
  const Database& database = store.database();
  database.run(has_history_tables(database) ? "SELECT * FROM apt_history ORDER BY rowid" : history_in_ledger,
               {}, [&](const SqlRow& row) {
                 const LogPlace place{row.text(5), static_cast<std::uint64_t>(row.number(6)),
                                      static_cast<std::uint64_t>(row.number(7))};
                 items.push_back({{row.number(0)},
                                  row.text(1),
                                  row.text(2),
                                  row.text(3),
                                  row.text(4),
                                  place.origin.empty() ? std::nullopt : std::optional(place),
                                  row.text(8)});
               });
  return items;
}

} // namespace spxsign::apt
