// The algorithms that this build knows, by name.
#pragma once

#include "core/crypto/scheme/scheme.hpp"

namespace spxsign {

/// The default first. Schemes live as long as the program.
std::span<const Scheme* const> all_schemes();

const Scheme& default_scheme();

/// Matches in any letter case. Null if there is none.
const Scheme* find_scheme(std::string_view name);

/// As `find_scheme`, but also makes a scheme from parameters that are spelled out:
///
///     SPHINCS+-SHA2-n16-h22-d1-a24-k6-w4             FIPS 205 with other parameters; SHA2 or SHAKE
///     SPHINCS+-Haraka-n24-h51-d17-a7-k45-w16-robust  round 3.1, -simple or -robust; SHA2, SHAKE or Haraka
///
/// Null if the name has neither form. Throws a usage error if the parameters make no scheme.
const Scheme* find_or_spell_scheme(std::string_view name);

} // namespace spxsign
