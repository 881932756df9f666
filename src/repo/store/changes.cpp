// The part of the store that makes one, changes it, and finds what to change.
#include "core/base/text.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/lock.hpp"
#include "repo/os/file/output.hpp"
#include "repo/store/rows.hpp"
#include "repo/store/schema.hpp"
#include "repo/store/store.hpp"
#include "repo/store/tables.hpp"

namespace spxsign {
namespace {

/// SQLite's own limit for a database in memory.
constexpr std::size_t store_limit = 1024 * mib;

} // namespace

TrustStore TrustStore::empty(const std::string& path) {
  TrustStore store(Database::in_memory(path, {}));
  create_schema(store.database_);
  store.save_checksum(revocations_subject, {}, store.revoked_);
  store.save_checksum(floors_subject, {});
  return store;
}

TrustStore TrustStore::decode(const std::string& path, ByteView image) {
  TrustStore store(Database::in_memory(path, image));
  concerning(path, [&] { store.load(); });
  return store;
}

TrustStore TrustStore::read(const std::string& path) { return exists(path) ? open(path) : empty(path); }

void TrustStore::modify(const std::string& path, const std::function<void(TrustStore&)>& change) {
  static_cast<void>(read(path)); // Leaves no lock file beside something that is no store.
  const std::string target = follow_link(path);
  // A store that cannot be written is no obstacle to a change that turns out to be none.
  std::optional<FileLock> lock;
  const std::optional<Error> unwritable = attempt([&] {
    make_directories(directory_of(target), Access::everyone);
    lock = FileLock::dedicated(target + ".lock");
  });

  const bool is_new = !exists(target);
  TrustStore store =
      is_new ? empty(path) : decode(path, InputFile::regular(target).read_all(store_limit, "a trust store"));
  // A damaged page that this change does not touch must not be copied on as if it were sound.
  if (const std::vector<std::string> findings = store.column("PRAGMA quick_check(1)");
      findings.at(0) != "ok") {
    throw store.database_.damaged(findings[0]);
  }
  const std::size_t revocations_before = store.revoked_.size();
  const int changes_before = store.database_.changes();
  store.database_.run("BEGIN");
  change(store);
  if (store.revoked_.size() != revocations_before) {
    store.save_checksum(revocations_subject, {}, store.revoked_);
  }
  store.database_.run("COMMIT");
  if (store.database_.changes() > changes_before) {
    if (unwritable) {
      throw Error(*unwritable);
    }
    write_file(target, store.database_.image(), {.access = is_new ? Access::everyone : Access::usual});
  }
}

std::vector<std::string> TrustStore::names_matching(std::string_view word) const {
  std::vector<std::string> found = column("SELECT name FROM entries WHERE name = ?", {word});
  if (const std::optional<Fingerprint> fingerprint = found.empty() ? parse_fingerprint(word) : std::nullopt) {
    found = names();
    std::erase_if(found, [&](const std::string& name) { return !get(name).has_fingerprint(*fingerprint); });
  }
  return found;
}

std::vector<std::string> TrustStore::names_with_origin(const Fingerprint& origin) const {
  return column("SELECT name FROM entries WHERE origin = ? ORDER BY name", {to_hex(origin)});
}

void TrustStore::save_checksum(std::string_view subject, std::span<const std::string> columns,
                               const Revoked& keys) const {
  // Writing the same row would count as a change.
  database_.run("INSERT INTO checksums VALUES (?1, ?2) "
                "ON CONFLICT DO UPDATE SET checksum = ?2 WHERE checksum != ?2",
                {subject, stored_checksum(columns, keys)});
}

std::vector<LogEvent> TrustStore::events() const {
  std::vector<LogEvent> all;
  database_.run("SELECT time, action, subject, detail FROM log ORDER BY id", {}, [&](const SqlRow& row) {
    all.push_back({{row.number(0)}, row.text(1), row.text(2), row.text(3)});
  });
  return all;
}

std::optional<Error> TrustStore::all_or_nothing(const std::function<void()>& step) {
  const std::size_t revocations_before = revoked_.size();
  database_.run("SAVEPOINT step");
  std::optional<Error> failure = attempt(step);
  database_.run_script(failure ? "ROLLBACK TO step; RELEASE step" : "RELEASE step");
  if (failure && revoked_.size() != revocations_before) {
    revoked_ = fingerprints("SELECT key FROM revocations");
  }
  return failure;
}

void TrustStore::put(const TrustEntry& entry) {
  const std::optional<Keyring>& keyring = entry.keyring;
  FieldWriter scope;
  entry.scope.write(scope);
  remove(entry.name);
  const Revoked revoked = keyring ? keyring->revoked : Revoked();
  const std::array<std::string, entry_columns> columns{entry.name,
                                                       keyring ? keyring->current.text()
                                                               : encode_public_key(*entry.key),
                                                       scope.text(),
                                                       flag_text(entry.experimental),
                                                       flag_text(entry.enrolment_only),
                                                       keyring ? to_hex(keyring->origin) : "",
                                                       keyring ? to_hex(keyring->anchor) : "",
                                                       flag_text(keyring && keyring->research_roots)};
  std::apply(
      [&](const auto&... values) {
        database_.run("INSERT INTO entries VALUES (?, ?, ?, ?, ?, nullif(?, ''), nullif(?, ''), ?, ?)",
                      {values..., stored_checksum(columns, revoked)});
      },
      columns);
  const auto index = [&](const Fingerprint& key, bool is_revoked) {
    database_.run("INSERT OR REPLACE INTO entry_keys VALUES (?, ?, ?)",
                  {to_hex(key), entry.name, flag_text(is_revoked)});
  };
  for (const PublicKey* key : entry.keys()) {
    index(key->fingerprint(), false);
  }
  for (const Fingerprint& key : revoked) {
    index(key, true);
  }
}

bool TrustStore::remove(std::string_view name) {
  return !column("DELETE FROM entries WHERE name = ? RETURNING name", {name}).empty();
}

bool TrustStore::revoke(const Fingerprint& key) {
  if (revoked_.contains(key)) {
    return false;
  }
  database_.run("INSERT INTO revocations VALUES (?)", {to_hex(key)});
  revoked_.insert(key);
  return true;
}

void TrustStore::log(const LogEvent& event) {
  database_.run("INSERT INTO log (time, action, subject, detail) VALUES (?, ?, ?, ?)",
                {event.time.since_1970, event.action, event.subject, event.detail});
}

} // namespace spxsign
