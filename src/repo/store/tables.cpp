// Making the tables, which a verifier never does.
#include "core/base/text.hpp"
#include "repo/store/schema.hpp"

namespace spxsign {
namespace {

/// Fingerprints and digests are lower-case hex; times are seconds since 1970.
constexpr const char* tables = R"(
CREATE TABLE entries (
  name TEXT PRIMARY KEY,
  document TEXT NOT NULL,   -- a public key file, or the text of a keyring's current version
  scope TEXT NOT NULL,
  experimental INTEGER NOT NULL,
  enrolment_only INTEGER NOT NULL,
  origin TEXT,              -- for a keyring: its first version
  anchor TEXT,              -- its last version that changed the roots
  research_roots INTEGER NOT NULL,
  checksum TEXT NOT NULL    -- of the columns before it, and of the keys that the entry has revoked
);
CREATE TABLE entry_keys (
  key TEXT NOT NULL,
  entry TEXT NOT NULL REFERENCES entries ON DELETE CASCADE,
  revoked INTEGER NOT NULL,
  PRIMARY KEY (key, entry)
) WITHOUT ROWID;
CREATE INDEX keys_of_entry ON entry_keys (entry);
CREATE TABLE revocations (key TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE checksums (subject TEXT PRIMARY KEY, checksum TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE log (
  id INTEGER PRIMARY KEY,
  time INTEGER NOT NULL,
  action TEXT NOT NULL,
  subject TEXT NOT NULL,
  detail TEXT NOT NULL
);
-- For each suite of a repository that apt fetches through the transport:
CREATE TABLE apt_floors (   -- the latest release that each key has signed
  source TEXT NOT NULL,
  suite TEXT NOT NULL,
  key TEXT NOT NULL,
  date INTEGER NOT NULL,
  digest TEXT NOT NULL,
  PRIMARY KEY (source, suite, key)
) WITHOUT ROWID;
CREATE TABLE apt_accepted ( -- the releases that apt's lists may hold, in the order of their rows
  source TEXT NOT NULL,
  suite TEXT NOT NULL,
  digest TEXT NOT NULL,
  key TEXT NOT NULL,
  time INTEGER NOT NULL,
  PRIMARY KEY (source, suite, digest, key)
);
CREATE TABLE apt_lags (     -- since when a new release has lacked its signature
  source TEXT NOT NULL,
  suite TEXT NOT NULL,
  since INTEGER NOT NULL,
  PRIMARY KEY (source, suite)
) WITHOUT ROWID;
)";

constexpr const char* outcome_tables = R"(
CREATE TABLE IF NOT EXISTS apt_successes ( -- the latest update that passed a release
  source TEXT NOT NULL,
  suite TEXT NOT NULL,
  time INTEGER NOT NULL,
  signed INTEGER NOT NULL,
  expires INTEGER NOT NULL,
  PRIMARY KEY (source, suite)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS apt_setbacks (  -- the latest refusal, and the latest outage
  source TEXT NOT NULL,
  suite TEXT NOT NULL,
  kind TEXT NOT NULL,
  time INTEGER NOT NULL,
  since INTEGER NOT NULL,
  reason TEXT NOT NULL,
  cause TEXT NOT NULL,
  stands INTEGER NOT NULL,
  PRIMARY KEY (source, suite, kind)
) WITHOUT ROWID;
)";

constexpr const char* history_tables = R"(
CREATE TABLE IF NOT EXISTS apt_history ( -- each signature that counted, in the order of their rows
  time INTEGER NOT NULL,
  source TEXT NOT NULL,
  suite TEXT NOT NULL,
  digest TEXT NOT NULL,
  key TEXT NOT NULL,
  origin TEXT NOT NULL,     -- of the log; empty if no proof was asked for
  position INTEGER NOT NULL,
  size INTEGER NOT NULL,
  entry TEXT NOT NULL,      -- the log's hash of the statement
  UNIQUE (source, suite, digest, key, origin, position, entry)
);
CREATE TABLE IF NOT EXISTS apt_proofs (  -- for rows of apt_accepted: what met the keyring's log policy
  source TEXT NOT NULL,
  suite TEXT NOT NULL,
  digest TEXT NOT NULL,
  key TEXT NOT NULL,
  statement TEXT NOT NULL,
  proof TEXT NOT NULL,
  PRIMARY KEY (source, suite, digest, key)
);
)";

bool has_table(const Database& database, std::string_view name) {
  return database.number("SELECT count(*) FROM sqlite_schema WHERE name = ?", {name}) == 1;
}

} // namespace

void create_schema(const Database& database) {
  database.run(concat("PRAGMA application_id = ", application_id));
  database.run(concat("PRAGMA user_version = ", schema_version));
  database.run_script(tables);
}

void add_outcome_tables(const Database& database) { database.run_script(outcome_tables); }

bool has_outcome_tables(const Database& database) { return has_table(database, "apt_setbacks"); }

void add_history_tables(const Database& database) { database.run_script(history_tables); }

bool has_history_tables(const Database& database) { return has_table(database, "apt_history"); }

} // namespace spxsign
