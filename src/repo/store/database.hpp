// SQLite, with bound parameters only and with our errors.
#pragma once

#include "core/base/bytes.hpp"
#include "core/base/error.hpp"

#include <functional>
#include <memory>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace spxsign {

using SqlValue = std::variant<std::nullptr_t, std::int64_t, std::string_view>;

class SqlRow {
public:
  explicit SqlRow(sqlite3_stmt* statement) : statement_(statement) {}

  [[nodiscard]] bool is_null(int column) const;
  [[nodiscard]] std::int64_t number(int column) const;
  [[nodiscard]] std::string text(int column) const;

private:
  sqlite3_stmt* statement_;
};

class Database {
public:
  /// Reads a file that is only ever replaced, never changed: no lock is taken and nothing is written.
  static Database read_only(const std::string& path);
  /// A private copy in memory. `path` is for errors.
  static Database in_memory(const std::string& path, ByteView image);

  /// Runs one statement, and calls `row` for each row of its result.
  void run(std::string_view sql, std::initializer_list<SqlValue> parameters = {},
           const std::function<void(const SqlRow&)>& row = {}) const;
  /// Runs several statements that have no parameters.
  void run_script(const char* sql) const;
  /// The first column of the first row.
  [[nodiscard]] std::optional<std::int64_t> number(std::string_view sql,
                                                   std::initializer_list<SqlValue> parameters = {}) const;

  /// Of a copy in memory: how many rows were written, and what its file should hold.
  [[nodiscard]] int changes() const;
  [[nodiscard]] ByteView image() const;

  /// Reason::store, naming the file.
  [[nodiscard]] Error damaged(std::string_view detail) const;

private:
  Database(std::string path, const std::string& uri, int flags);
  void check(int result) const;

  std::string path_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

} // namespace spxsign
