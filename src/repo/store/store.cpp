// The part of the store that a verifier needs. changes.cpp has the rest.
#include "repo/store/store.hpp"

#include "core/base/text.hpp"
#include "core/crypto/hash/sha2.hpp"
#include "repo/os/file/path.hpp"
#include "repo/store/rows.hpp"
#include "repo/store/schema.hpp"

namespace spxsign {

std::string stored_checksum(std::span<const std::string> columns, const Revoked& revoked) {
  Sha256 hash;
  for (const std::string& column : columns) {
    hash.update(as_bytes(concat(column.size(), ':', column)));
  }
  for (const Fingerprint& key : revoked) {
    hash.update(key.bytes);
  }
  return to_hex(hash.finish());
}

TrustStore TrustStore::open(const std::string& path) {
  if (file_type(path) != FileType::regular) {
    throw Error(Reason::store, "is not a regular file, as a trust store is",
                "name the file, such as trust.db")
        .about(path);
  }
  TrustStore store(Database::read_only(path));
  concerning(path, [&] { store.load(); });
  return store;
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

Revoked TrustStore::fingerprints(std::string_view sql, std::initializer_list<SqlValue> parameters) const {
  Revoked keys;
  for (const std::string& key : column(sql, parameters)) {
    keys.insert(stored_fingerprint(key));
  }
  return keys;
}

TrustEntry TrustStore::decode_entry(std::string_view name, const SqlRow& row) const {
  std::array<std::string, entry_columns> columns;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    columns[i] = row.text(static_cast<int>(i));
  }
  const bool is_keyring = !columns[origin_column].empty();
  Revoked revoked =
      is_keyring ? fingerprints("SELECT key FROM entry_keys WHERE entry = ? AND revoked", {name}) : Revoked();
  if (columns[name_column] != name || row.text(entry_columns) != stored_checksum(columns, revoked)) {
    throw database_.damaged(concat("its entry ", name, " does not match its checksum"));
  }

  TrustEntry entry{.name = std::string(name),
                   .experimental = columns[experimental_column] == flag_text(true),
                   .enrolment_only = columns[enrolment_only_column] == flag_text(true)};
  FieldReader fields(columns[scope_column], Reason::malformed, "a scope");
  entry.scope = Scope::read(fields);
  if (!fields.at_end()) {
    throw fields.problem("it has an unknown field");
  }
  if (!is_keyring) {
    entry.key = decode_public_key(as_bytes(columns[document_column]));
    return entry;
  }
  entry.keyring = Keyring{.current = KeyringVersion::parse(columns[document_column]),
                          .origin = stored_fingerprint(columns[origin_column]),
                          .anchor = stored_fingerprint(columns[anchor_column]),
                          .research_roots = columns[research_roots_column] == flag_text(true)};
  entry.keyring->revoked = std::move(revoked);
  return entry;
}

std::optional<TrustEntry> TrustStore::find(std::string_view name) const {
  std::optional<TrustEntry> entry;
  try {
    database_.run("SELECT name, document, scope, experimental, enrolment_only, origin, anchor, "
                  "research_roots, checksum FROM entries WHERE name = ?",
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

std::vector<std::string> TrustStore::names_with_key(const Fingerprint& key) const {
  return column("SELECT entry FROM entry_keys WHERE key = ? ORDER BY entry", {to_hex(key)});
}

void TrustStore::load() {
  require_schema(database_);
  revoked_ = fingerprints("SELECT key FROM revocations");
  require_checksum(revocations_subject, {}, revoked_);
}

void TrustStore::require_checksum(std::string_view subject, std::span<const std::string> columns,
                                  const Revoked& keys) const {
  if (column("SELECT checksum FROM checksums WHERE subject = ?", {subject}) !=
      std::vector{stored_checksum(columns, keys)}) {
    throw database_.damaged(concat("its ", subject, " do not match their checksum"));
  }
}

} // namespace spxsign
