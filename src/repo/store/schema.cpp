#include "repo/store/schema.hpp"

#include "core/base/text.hpp"

namespace spxsign {

void require_schema(const Database& database) {
  const std::int64_t version = database.number("PRAGMA user_version").value_or(0);
  if (database.number("PRAGMA application_id") != application_id || version < 1) {
    throw database.damaged("it is empty, or another program's database");
  }
  if (version > schema_version) {
    throw Error(Reason::unsupported,
                concat("is a trust store of version ", version, ", which is newer than this program"),
                "upgrade spxsign");
  }
}

} // namespace spxsign
