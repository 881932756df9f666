// Builds the table of kernels for an instruction set, given how many lanes its vectors have.
#pragma once

#include "simd/backend.hpp"
#include "simd/generic/blake.hpp"
#include "simd/generic/chacha.hpp"
#include "simd/generic/moves.hpp"
#include "simd/generic/tweaked_sha2.hpp"
#include "simd/generic/tweaked_sponge.hpp"

namespace spxsign::simd {
namespace {

/// `Lanes32` and `Lanes64` list the numbers of lanes for words of 32 and of 64 bits. The AES kernels depend
/// on other CPU features, so dispatch.cpp adds them.
template <class Lanes32, class Lanes64, size_t ChachaWays> consteval Backend make_backend(const char* name) {
  using Stream = Chacha<Lanes32, ChachaWays>;
  return {
      .name = name,
      .moves = moves<Lanes32>,
      .blake256 = blake_compress<u32>,
      .blake512 = blake_compress<u64>,
      .keystream = Stream::keystream,
      .chacha = {Stream::chain, Stream::parents},
      .sha256 = {sha2_blocks<u32, Lanes32::widest>, tweaked_sha256<Lanes32>},
      .sha512_blocks = sha2_blocks<u64, Lanes64::widest>,
      .tweaked_sha512 = tweaked_sha512<Lanes64>,
      .keccak = keccak_permute_halves,
      .tweaked_shake = tweaked_shake<Lanes64>,
      .aes = {},
  };
}

} // namespace
} // namespace spxsign::simd
