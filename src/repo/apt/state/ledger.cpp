#include "repo/apt/state/ledger.hpp"

#include "core/base/text.hpp"
#include "core/format/log/text.hpp"
#include "repo/apt/state/history.hpp"
#include "repo/store/schema.hpp"
#include "repo/store/tables.hpp"

#include <algorithm>
#include <cstdlib>

namespace spxsign::apt {
namespace {

/// How many acceptances are kept for a suite, besides that of the release in apt's lists. Other folders of
/// lists may share the store, and hold older releases.
constexpr std::int64_t acceptances_kept = 64;

enum FloorColumn : std::size_t {
  floor_source,
  floor_suite,
  floor_key,
  floor_date,
  floor_digest,
  floor_columns
};

/// The floors of all suites, row after row. A query for one suite would miss a row whose source or suite is
/// damaged, and so could not be compared with the checksum.
std::vector<std::string> floor_cells(const TrustStore& store) {
  std::vector<std::string> cells;
  store.database().run("SELECT source, suite, key, date, digest FROM apt_floors ORDER BY source, suite, key",
                       {}, [&](const SqlRow& row) {
                         for (std::size_t i = 0; i < floor_columns; ++i) {
                           cells.push_back(row.text(static_cast<int>(i)));
                         }
                       });
  return cells;
}

/// One flipped bit in a date would let an old release back in.
std::vector<std::string> sound_floor_cells(const TrustStore& store) {
  std::vector<std::string> cells = floor_cells(store);
  store.require_checksum(floors_subject, cells);
  return cells;
}

Sha256Digest accepted_digest(const Verified& release) {
  return release.signings().front().mark.value().digest;
}

std::vector<std::string> spellings_of(Uri repository) {
  std::vector<std::string> spellings{repository.identity()};
  if (repository.is_web() && (repository.port.empty() || spellings[0] != repository.identity_with_port())) {
    for (const char* port : {"80", "443"}) {
      repository.port = port;
      spellings.push_back(repository.identity_with_port());
    }
  }
  return spellings;
}

/// A proof is kept for as long as its acceptance.
void drop_unused_proofs(const Database& database) {
  if (has_history_tables(database)) {
    database.run("DELETE FROM apt_proofs WHERE (source, suite, digest, key) NOT IN "
                 "(SELECT source, suite, digest, key FROM apt_accepted)");
  }
}

} // namespace

Block checked_block(const Verified& release, const Verified::Signing& signing) {
  Block block = signing.block.without_evidence();
  if (signing.inclusion) {
    block.evidence = {
        checked_part(release.entry().keyring.value().current.log_policy.value(), signing.inclusion->proof)};
  }
  return block;
}

Ledger::Ledger(const TrustStore& store, const SuiteAddress& address)
    : store_(store), database_(store.database()), source_(address.repository.identity_with_port()),
      spellings_(spellings_of(address.repository)), suite_(address.suite) {}

template <class Value> Value Ledger::stored_hex(const std::string& text) const {
  const std::optional<Value> value = parse_hex<Value>(text);
  return value ? *value : throw database_.damaged("its record of apt's releases is garbled");
}

std::vector<Floor> Ledger::floors() const {
  std::vector<Floor> found;
  const std::vector<std::string> cells = sound_floor_cells(store_);
  for (std::span row = cells; !row.empty(); row = row.subspan(floor_columns)) {
    if (std::ranges::count(spellings_, row[floor_source]) > 0 && row[floor_suite] == suite_) {
      found.push_back({stored_hex<Fingerprint>(row[floor_key]),
                       {{std::strtoll(row[floor_date].c_str(), nullptr, 10)},
                        stored_hex<Sha256Digest>(row[floor_digest])}});
    }
  }
  return found;
}

std::vector<Acceptance> Ledger::acceptances(const Sha256Digest& digest) const {
  std::vector<Acceptance> found;
  database_.run("SELECT key, time FROM apt_accepted WHERE source = ? AND suite = ? AND digest = ?",
                {source_, suite_, to_hex(digest)}, [&](const SqlRow& row) {
                  found.push_back({stored_hex<Fingerprint>(row.text(0)), {row.number(1)}});
                });
  for (Acceptance& each : has_history_tables(database_) ? std::span(found) : std::span<Acceptance>()) {
    database_.run(
        "SELECT statement, proof FROM apt_proofs WHERE source = ? AND suite = ? AND digest = ? AND key = ?",
        {source_, suite_, to_hex(digest), to_hex(each.key)}, [&](const SqlRow& row) {
          each.logged.text = row.text(0);
          each.logged.evidence = {{std::string(log_proof_type), to_buffer(as_bytes(row.text(1)))}};
        });
  }
  return found;
}

std::optional<Time> Ledger::lagging_since() const {
  const auto since =
      database_.number("SELECT since FROM apt_lags WHERE source = ? AND suite = ?", {source_, suite_});
  return since ? std::optional(Time{*since}) : std::nullopt;
}

bool Ledger::has_accepted(const Verified& release) const {
  const std::vector<Acceptance> known = acceptances(accepted_digest(release));
  const std::vector<Floor> reached = floors();
  return !lagging_since() && std::ranges::all_of(release.signings(), [&](const Verified::Signing& signing) {
    const Fingerprint key = signing.key.fingerprint();
    // A release without a Date can come back under a later signature, which must raise the floor.
    const auto floor = std::ranges::find(reached, key, &Floor::key);
    // It can also come back with a proof, or with another one.
    const auto earlier = std::ranges::find(known, key, &Acceptance::key);
    return earlier != known.end() &&
           (!signing.inclusion || earlier->logged.evidence == checked_block(release, signing).evidence) &&
           floor != reached.end() && floor->mark.date >= signing.mark.value().date;
  });
}

void Ledger::accept(const Verified& release, const std::optional<Sha256Digest>& stored, Time now) const {
  sound_floor_cells(store_); // Damage must not get a new checksum.
  add_to_history(store_, source_, suite_, release, now);
  const std::string digest = to_hex(accepted_digest(release));
  for (const Verified::Signing& signing : release.signings()) {
    const Fingerprint key = signing.key.fingerprint();
    database_.run("INSERT OR REPLACE INTO apt_floors VALUES (?, ?, ?, ?, ?)",
                  {source_, suite_, to_hex(key), signing.mark.value().date.since_1970, digest});
    database_.run("INSERT OR REPLACE INTO apt_accepted VALUES (?, ?, ?, ?, ?)",
                  {source_, suite_, digest, to_hex(key), now.since_1970});
    for (const Evidence& proof : checked_block(release, signing).evidence) {
      database_.run("INSERT OR REPLACE INTO apt_proofs VALUES (?, ?, ?, ?, ?, ?)",
                    {source_, suite_, digest, to_hex(key), signing.block.text, as_text(proof.data)});
    }
  }
  store_.save_checksum(floors_subject, floor_cells(store_));
  database_.run(
      "DELETE FROM apt_accepted WHERE source = ?1 AND suite = ?2 AND digest != ?3 AND rowid NOT IN "
      "(SELECT rowid FROM apt_accepted WHERE source = ?1 AND suite = ?2 ORDER BY rowid DESC LIMIT ?4)",
      {source_, suite_, stored ? to_hex(*stored) : digest, acceptances_kept});
  drop_unused_proofs(database_);
  database_.run("DELETE FROM apt_lags WHERE source = ? AND suite = ?", {source_, suite_});
}

void Ledger::start_lagging(Time now) const {
  database_.run("INSERT OR IGNORE INTO apt_lags VALUES (?, ?, ?)", {source_, suite_, now.since_1970});
}

bool forget_ledgers(const TrustStore& store, const std::optional<Uri>& repository) {
  if (repository) {
    sound_floor_cells(store);
  }
  const int before = store.database().changes();
  add_outcome_tables(store.database());
  for (const char* table : {"apt_floors", "apt_accepted", "apt_lags", "apt_successes", "apt_setbacks"}) {
    for (const std::string& source : repository ? spellings_of(*repository) : std::vector<std::string>{""}) {
      store.database().run(concat("DELETE FROM ", table, " WHERE ?1 IN ('', source)"), {source});
    }
  }
  drop_unused_proofs(store.database());
  store.save_checksum(floors_subject, floor_cells(store));
  return store.database().changes() > before;
}

} // namespace spxsign::apt
