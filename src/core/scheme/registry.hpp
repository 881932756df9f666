// The algorithms that this build knows, by name.
#pragma once

#include "core/scheme/scheme.hpp"

namespace spxsign {

/// The default first. Schemes live as long as the program.
std::span<const Scheme* const> all_schemes();

const Scheme& default_scheme();

/// Matches in any letter case. Null if there is none.
const Scheme* find_scheme(std::string_view name);

} // namespace spxsign
