// How a trust store and its version are recognised.
#pragma once

#include "repo/store/database.hpp"

namespace spxsign {

/// "SPXS"
inline constexpr std::int64_t application_id = 0x53505853;
inline constexpr std::int64_t schema_version = 1;

/// Throws for another program's database, and for a store that a newer spxsign wrote.
void require_schema(const Database& database);

} // namespace spxsign
