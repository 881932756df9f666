// The two functions that take a part of the secret key (section 2.1 of the paper).
#pragma once

#include "core/crypto/scheme/scheme.hpp"
#include "core/crypto/sphincs256/hashes.hpp"

namespace spxsign::sphincs256 {

using Seed = Secret<std::array<std::uint8_t, node_size>>;

/// The seed of the generator that gives one key's secret values.
Seed derive_seed(const simd::Backend& backend, ByteView sk1, KeyAddress address);

/// Writes R and returns the index of the HORST key. Both are pseudorandom, and published in the signature.
std::uint64_t randomize(const simd::Backend& backend, ByteView sk2, const Message& message, MutableBytes r);

} // namespace spxsign::sphincs256
