#include "repo/store/store.hpp"

#include "core/base/text.hpp"
#include "repo/file/input.hpp"
#include "repo/file/lock.hpp"
#include "repo/file/output.hpp"
#include "repo/store/schema.hpp"

namespace spxsign {
namespace {

/// SQLite's own limit for a database in memory.
constexpr std::size_t store_limit = 1024 * mib;

SqlValue sql_flag(bool value) { return std::int64_t{value ? 1 : 0}; }

} // namespace

TrustStore TrustStore::empty(const std::string& path) {
  TrustStore store(Database::in_memory(path, {}));
  create_schema(store.database_);
  return store;
}

TrustStore TrustStore::read(const std::string& path) {
  const FileType type = file_type(path);
  if (type == FileType::absent) {
    return empty(path);
  }
  if (type != FileType::regular) {
    throw Error(Reason::store, "is not a regular file, as a trust store is",
                "name the file, such as trust.db")
        .about(path);
  }
  TrustStore store(Database::read_only(path));
  concerning(path, [&] { require_schema(store.database_); });
  return store;
}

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
      is_new ? empty(path)
             : TrustStore(Database::in_memory(path, read_file(target, store_limit, "a trust store")));
  concerning(path, [&] { require_schema(store.database_); });
  // A damaged page that this change does not touch must not be copied on as if it were sound.
  if (const std::vector<std::string> findings = store.column("PRAGMA quick_check(1)");
      findings.at(0) != "ok") {
    throw store.database_.damaged(findings[0]);
  }
  store.database_.run("BEGIN");
  change(store);
  store.database_.run("COMMIT");
  if (store.database_.changes() > 0) {
    if (unwritable) {
      throw Error(*unwritable);
    }
    write_file(target, store.database_.image(), {.access = is_new ? Access::everyone : Access::usual});
  }
}

std::vector<std::string> TrustStore::column(std::string_view sql,
                                            std::initializer_list<SqlValue> parameters) const {
  std::vector<std::string> values;
  database_.run(sql, parameters, [&](const SqlRow& row) { values.push_back(row.text(0)); });
  return values;
}

Fingerprint TrustStore::stored_fingerprint(std::string_view hex) const {
  const std::optional<Fingerprint> fingerprint = parse_hex<Fingerprint>(hex);
  return fingerprint ? *fingerprint : throw database_.damaged("a fingerprint in it is garbled");
}

TrustEntry TrustStore::decode_entry(std::string_view name, const SqlRow& row) const {
  TrustEntry entry{
      .name = std::string(name), .experimental = row.number(2) != 0, .enrolment_only = row.number(3) != 0};
  const std::string scope = row.text(1);
  FieldReader fields(scope, Reason::malformed, "a scope");
  entry.scope = Scope::read(fields);
  if (!fields.at_end()) {
    throw fields.problem("it has an unknown field");
  }
  if (row.is_null(4)) {
    entry.key = decode_public_key(as_bytes(row.text(0)));
    return entry;
  }
  entry.keyring = Keyring{.current = KeyringVersion::parse(row.text(0)),
                          .origin = stored_fingerprint(row.text(4)),
                          .anchor = stored_fingerprint(row.text(5)),
                          .research_roots = row.number(6) != 0};
  for (const std::string& key : column("SELECT key FROM entry_keys WHERE entry = ? AND revoked", {name})) {
    entry.keyring->revoked.insert(stored_fingerprint(key));
  }
  return entry;
}

std::optional<TrustEntry> TrustStore::find(std::string_view name) const {
  std::optional<TrustEntry> entry;
  try {
    database_.run("SELECT document, scope, experimental, enrolment_only, origin, anchor, research_roots "
                  "FROM entries WHERE name = ?",
                  {name}, [&](const SqlRow& row) { entry = decode_entry(name, row); });
  } catch (const Error& error) {
    throw error.reason() == Reason::store ? error
                                          : database_.damaged(concat("its entry ", name, ' ', error.cause()));
  }
  return entry;
}

TrustEntry TrustStore::get(std::string_view name) const {
  std::optional<TrustEntry> entry = find(name);
  return entry ? std::move(*entry) : throw database_.damaged(concat("its entry ", name, " is gone"));
}

std::vector<std::string> TrustStore::names() const {
  return column("SELECT name FROM entries ORDER BY name");
}

std::vector<std::string> TrustStore::names_matching(std::string_view word) const {
  std::vector<std::string> found = column("SELECT name FROM entries WHERE name = ?", {word});
  if (const std::optional<Fingerprint> fingerprint = found.empty() ? parse_fingerprint(word) : std::nullopt) {
    found = names();
    std::erase_if(found, [&](const std::string& name) { return !get(name).has_fingerprint(*fingerprint); });
  }
  return found;
}

std::vector<std::string> TrustStore::names_with_key(const Fingerprint& key) const {
  return column("SELECT entry FROM entry_keys WHERE key = ? ORDER BY entry", {to_hex(key)});
}

std::vector<std::string> TrustStore::names_with_origin(const Fingerprint& origin) const {
  return column("SELECT name FROM entries WHERE origin = ? ORDER BY name", {to_hex(origin)});
}

Revoked TrustStore::revoked() const {
  Revoked keys;
  for (const std::string& key : column("SELECT key FROM revocations")) {
    keys.insert(stored_fingerprint(key));
  }
  return keys;
}

std::vector<LogEvent> TrustStore::events() const {
  std::vector<LogEvent> all;
  database_.run("SELECT time, action, subject, detail FROM log ORDER BY id", {}, [&](const SqlRow& row) {
    all.push_back({{row.number(0)}, row.text(1), row.text(2), row.text(3)});
  });
  return all;
}

std::optional<Error> TrustStore::all_or_nothing(const std::function<void()>& step) {
  database_.run("SAVEPOINT step");
  std::optional<Error> failure = attempt(step);
  database_.run_script(failure ? "ROLLBACK TO step; RELEASE step" : "RELEASE step");
  return failure;
}

void TrustStore::put(const TrustEntry& entry) {
  const std::optional<Keyring>& keyring = entry.keyring;
  FieldWriter scope;
  entry.scope.write(scope);
  remove(entry.name);
  database_.run("INSERT INTO entries VALUES (?, ?, ?, ?, ?, nullif(?, ''), nullif(?, ''), ?)",
                {entry.name, keyring ? keyring->current.text() : encode_public_key(*entry.key), scope.text(),
                 sql_flag(entry.experimental), sql_flag(entry.enrolment_only),
                 keyring ? to_hex(keyring->origin) : "", keyring ? to_hex(keyring->anchor) : "",
                 sql_flag(keyring && keyring->research_roots)});
  const auto index = [&](const Fingerprint& key, bool revoked) {
    database_.run("INSERT OR REPLACE INTO entry_keys VALUES (?, ?, ?)",
                  {to_hex(key), entry.name, sql_flag(revoked)});
  };
  for (const PublicKey* key : entry.keys()) {
    index(key->fingerprint(), false);
  }
  for (const Fingerprint& key : keyring ? keyring->revoked : Revoked()) {
    index(key, true);
  }
}

bool TrustStore::remove(std::string_view name) {
  return !column("DELETE FROM entries WHERE name = ? RETURNING name", {name}).empty();
}

bool TrustStore::revoke(const Fingerprint& key) {
  return !column("INSERT OR IGNORE INTO revocations VALUES (?) RETURNING key", {to_hex(key)}).empty();
}

void TrustStore::log(const LogEvent& event) {
  database_.run("INSERT INTO log (time, action, subject, detail) VALUES (?, ?, ?, ?)",
                {event.time.since_1970, event.action, event.subject, event.detail});
}

} // namespace spxsign
