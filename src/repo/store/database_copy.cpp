// The part of database.hpp that works on a copy in memory, which only a writer makes.
#include "repo/store/database.hpp"

#include <algorithm>

#include <sqlite3.h>

namespace spxsign {

Database Database::in_memory(const std::string& path, ByteView image) {
  Database database(path, ":memory:", SQLITE_OPEN_READWRITE);
  auto* const copy = static_cast<std::uint8_t*>(sqlite3_malloc64(image.size() + 1));
  database.check(copy == nullptr ? SQLITE_NOMEM : SQLITE_OK);
  std::ranges::copy(image, copy);
  const auto size = static_cast<sqlite3_int64>(image.size());
  database.check(sqlite3_deserialize(database.handle_.get(), "main", copy, size, size,
                                     SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_RESIZEABLE));
  return database;
}

void Database::run_script(const char* sql) const {
  check(sqlite3_exec(handle_.get(), sql, nullptr, nullptr, nullptr));
}

int Database::changes() const { return sqlite3_total_changes(handle_.get()); }

ByteView Database::image() const {
  sqlite3_int64 size = 0;
  const std::uint8_t* const bytes = sqlite3_serialize(handle_.get(), "main", &size, SQLITE_SERIALIZE_NOCOPY);
  check(bytes == nullptr ? SQLITE_NOMEM : SQLITE_OK);
  return {bytes, static_cast<std::size_t>(size)};
}

} // namespace spxsign
