#include "repo/store/database.hpp"

#include "core/base/percent.hpp"
#include "core/base/text.hpp"
#include "repo/os/file/descriptor.hpp"
#include "repo/os/file/path.hpp"

#include <cerrno>

#include <sqlite3.h>

namespace spxsign {
namespace {

int bind_value(sqlite3_stmt* statement, int index, const SqlValue& value) {
  if (const auto* const number = std::get_if<std::int64_t>(&value)) {
    return sqlite3_bind_int64(statement, index, *number);
  }
  if (const auto* const text = std::get_if<std::string_view>(&value)) {
    return sqlite3_bind_text64(statement, index, text->empty() ? "" : text->data(), text->size(), nullptr,
                               SQLITE_UTF8);
  }
  return sqlite3_bind_null(statement, index);
}

} // namespace

bool SqlRow::is_null(int column) const { return sqlite3_column_type(statement_, column) == SQLITE_NULL; }

std::int64_t SqlRow::number(int column) const { return sqlite3_column_int64(statement_, column); }

std::string SqlRow::text(int column) const {
  const auto* const bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  return bytes == nullptr
             ? ""
             : std::string(bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column)));
}

Database::Database(std::string path, const std::string& uri, int flags)
    : path_(std::move(path)), handle_(nullptr, sqlite3_close) {
  // By default SQLite prepares twenty pages of cache in advance, though `verify` reads only six.
  [[maybe_unused]] static const int frugal = sqlite3_config(SQLITE_CONFIG_PAGECACHE, nullptr, 0, 0);
  sqlite3* handle = nullptr;
  const int result = sqlite3_open_v2(uri.c_str(), &handle, flags, nullptr);
  handle_.reset(handle);
  if (result == SQLITE_CANTOPEN) {
    errno = sqlite3_system_errno(handle);
    throw system_failure(Reason::store, "open the trust store", path_);
  }
  check(result);
  check(sqlite3_db_config(handle, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr));
  check(sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_FKEY, 1, nullptr));
}

Database Database::read_only(const std::string& path) {
  const std::string uri = "file:" + percent_encode(real_path(path), "%?#");
  return {path, uri + "?immutable=1", SQLITE_OPEN_READONLY | SQLITE_OPEN_URI};
}

void Database::run(std::string_view sql, std::initializer_list<SqlValue> parameters,
                   const std::function<void(const SqlRow&)>& row) const {
  sqlite3_stmt* prepared = nullptr;
  check(sqlite3_prepare_v2(handle_.get(), sql.data(), static_cast<int>(sql.size()), &prepared, nullptr));
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(prepared, sqlite3_finalize);
  int index = 0;
  for (const SqlValue& value : parameters) {
    check(bind_value(prepared, ++index, value));
  }
  for (int result = sqlite3_step(prepared); result != SQLITE_DONE; result = sqlite3_step(prepared)) {
    check(result == SQLITE_ROW ? SQLITE_OK : result);
    if (row) {
      row(SqlRow(prepared));
    }
  }
}

std::optional<std::int64_t> Database::number(std::string_view sql,
                                             std::initializer_list<SqlValue> parameters) const {
  std::optional<std::int64_t> first;
  run(sql, parameters, [&](const SqlRow& row) {
    if (!first && !row.is_null(0)) {
      first = row.number(0);
    }
  });
  return first;
}

Error Database::damaged(std::string_view detail) const {
  return Error(Reason::store, concat("is not a usable trust store: ", detail),
               "restore it from a backup, or move it away and add the keys and revocations again")
      .about(path_);
}

void Database::check(int result) const {
  if (result == SQLITE_NOMEM) {
    throw std::bad_alloc();
  }
  // SQLite calls the file corrupt after EIO too, but then it may be sound and must not be thrown away.
  int problem = 0;
  if (result == SQLITE_CORRUPT) {
    sqlite3_file_control(handle_.get(), "main", SQLITE_FCNTL_LAST_ERRNO, &problem);
  }
  if (result == SQLITE_IOERR || problem != 0) {
    errno = problem != 0 ? problem : EIO;
    throw system_failure(Reason::store, "read", path_);
  }
  if (result != SQLITE_OK) {
    throw damaged(sqlite3_errmsg(handle_.get()));
  }
}

} // namespace spxsign
