// Secrets that arrive in environment variables, which no child process may inherit.
#pragma once

#include "core/base/bytes.hpp"

#include <string>

namespace spxsign {

/// Moves the variable, if it is set, into guarded memory, and wipes it from the environment. Call this before
/// any child or thread is started.
void withhold_variable(const std::string& name);

/// What a withheld variable held. Empty for any other name.
ByteView withheld_variable(const std::string& name);

} // namespace spxsign
