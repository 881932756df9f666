// For the programs that take locks.
#pragma once

namespace spxsign {

/// From now on, a long wait for a lock is explained on standard error.
void announce_lock_waits();

} // namespace spxsign
