// The tables of the trust store.
#pragma once

#include "repo/store/database.hpp"

namespace spxsign {

/// "SPXS"
inline constexpr std::int64_t application_id = 0x53505853;
inline constexpr std::int64_t schema_version = 1;

void create_schema(const Database& database);

/// Throws for another program's database, and for a store that a newer spxsign wrote.
void require_schema(const Database& database);

/// The tables for how apt's updates ended are added when they are first written to. A store without them is
/// whole, and version 0.1.0 passes over them, so they leave the store's version as it is.
void add_outcome_tables(const Database& database);
bool has_outcome_tables(const Database& database);

} // namespace spxsign
