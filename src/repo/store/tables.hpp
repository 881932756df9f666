// Makes the tables of the trust store.
#pragma once

#include "repo/store/schema.hpp"

namespace spxsign {

void create_schema(const Database& database);

/// The tables for how apt's updates ended are added when they are first written to. A store without them is
/// whole, and version 0.1.0 passes over them, so they leave the store's version as it is.
void add_outcome_tables(const Database& database);
bool has_outcome_tables(const Database& database);
/// Likewise.
void add_history_tables(const Database& database);
bool has_history_tables(const Database& database);

} // namespace spxsign
