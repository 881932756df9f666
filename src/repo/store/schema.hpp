// The tables of the trust store.
#pragma once

#include "repo/store/database.hpp"

namespace spxsign {

void create_schema(const Database& database);

/// Throws for another program's database, and for a store that a newer spxsign wrote.
void require_schema(const Database& database);

} // namespace spxsign
