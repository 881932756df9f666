// The trust store. A change writes a new file and renames it into place, so readers need no lock and no
// write access, a crash leaves the old store whole, and no reader can hold up a revocation.
#pragma once

#include "core/trust/entry.hpp"
#include "repo/store/database.hpp"

namespace spxsign {

inline constexpr std::string_view system_store_path = "/var/lib/spxsign/trust.db";

/// The row of `checksums` for apt's rollback floors.
inline constexpr std::string_view floors_subject = "floors";

struct LogEvent {
  Time time;
  /// "add", "change", "update", "remove" or "revoke".
  std::string action;
  /// An entry's name, or a revoked fingerprint.
  std::string subject;
  std::string detail;
};

class TrustStore {
public:
  /// The store as it is at this moment. It must exist.
  static TrustStore open(const std::string& path);
  /// The same, but one that does not exist is empty, and is not created.
  static TrustStore read(const std::string& path);
  /// A copy in memory, from the bytes of a store's file. `path` is for errors.
  static TrustStore decode(const std::string& path, ByteView image);
  /// Runs `change` while no other writer runs, then saves what it changed. If it throws, nothing is saved.
  static void modify(const std::string& path, const std::function<void(TrustStore&)>& change);

  [[nodiscard]] std::optional<TrustEntry> find(std::string_view name) const;
  /// For a name that the store itself gave.
  [[nodiscard]] TrustEntry get(std::string_view name) const;
  /// Sorted, as all of these are.
  [[nodiscard]] std::vector<std::string> names() const;
  /// The entry that has this name, or else those that have this fingerprint.
  [[nodiscard]] std::vector<std::string> names_matching(std::string_view word) const;
  /// Of the entries that hold or have revoked this key.
  [[nodiscard]] std::vector<std::string> names_with_key(const Fingerprint& key) const;
  /// Of the entries for the keyring whose first version this is.
  [[nodiscard]] std::vector<std::string> names_with_origin(const Fingerprint& origin) const;
  [[nodiscard]] const Revoked& revoked() const { return revoked_; }
  [[nodiscard]] std::vector<LogEvent> events() const;

  /// Within `modify`: if `step` fails, undoes its part alone and returns why.
  std::optional<Error> all_or_nothing(const std::function<void()>& step);

  /// Adds the entry, or replaces the one of its name. update.hpp has the rules for when that may be done.
  void put(const TrustEntry& entry);
  bool remove(std::string_view name);
  /// Returns whether that is news.
  bool revoke(const Fingerprint& key);
  void log(const LogEvent& event);

  /// For the tables of what apt has accepted.
  [[nodiscard]] const Database& database() const { return database_; }
  /// For rows that must not change or vanish unnoticed. `columns` and `keys` are all that they hold.
  void require_checksum(std::string_view subject, std::span<const std::string> columns,
                        const Revoked& keys = {}) const;
  void save_checksum(std::string_view subject, std::span<const std::string> columns,
                     const Revoked& keys = {}) const;

private:
  explicit TrustStore(Database database) : database_(std::move(database)) {}
  static TrustStore empty(const std::string& path);
  /// Checks the schema, and reads the revocations.
  void load();
  [[nodiscard]] std::vector<std::string> column(std::string_view sql,
                                                std::initializer_list<SqlValue> parameters = {}) const;
  [[nodiscard]] Fingerprint stored_fingerprint(std::string_view hex) const;
  [[nodiscard]] Revoked fingerprints(std::string_view sql,
                                     std::initializer_list<SqlValue> parameters = {}) const;
  [[nodiscard]] TrustEntry decode_entry(std::string_view name, const SqlRow& row) const;

  Database database_;
  Revoked revoked_;
};

} // namespace spxsign
