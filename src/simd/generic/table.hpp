// A whole back end from its lane counts.
#pragma once

#include "simd/backend.hpp"
#include "simd/generic/blake.hpp"
#include "simd/generic/chacha.hpp"
#include "simd/generic/masked.hpp"
#include "simd/generic/tweaked_sha2.hpp"
#include "simd/generic/tweaked_sponge.hpp"

namespace spxsign::simd {
namespace {

/// The lane counts are those for words of 32 and of 64 bits. Dispatch adds the AES kernels.
template <class Lanes32, class Lanes64> consteval Backend make_backend(const char* name) {
  return {
      .name = name,
      .pair_up = pair_up<Lanes32::widest>,
      .blake256 = blake_compress<u32>,
      .blake512 = blake_compress<u64>,
      .keystream = chacha_keystream<Lanes32>,
      .chacha = masked_hash<ChachaHash, Lanes32>,
      .sha256 = {sha2_blocks<u32>, tweaked_sha256<Lanes32>},
      .sha512_blocks = sha2_blocks<u64>,
      .tweaked_sha512 = tweaked_sha512<Lanes64>,
      .keccak = keccak_permute_halves,
      .tweaked_shake = tweaked_shake<Lanes64>,
      .aes = {},
  };
}

} // namespace
} // namespace spxsign::simd
