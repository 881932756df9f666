// SPHINCS-256, byte for byte as its authors' code in SUPERCOP computes it.
#pragma once

#include "core/crypto/scheme/scheme.hpp"
#include "simd/backend.hpp"

#include <memory>

namespace spxsign::sphincs256 {

/// What F and H are built on.
enum class Variant { chacha, simpira, haraka };

const simd::MaskedHash& functions_of(Variant variant, const simd::Backend& backend);

std::unique_ptr<Scheme> make_scheme(Variant variant);

} // namespace spxsign::sphincs256
