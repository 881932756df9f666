// Builds the table of AES kernels for one implementation of the round.
#pragma once

#include "simd/generic/aes_counter.hpp"
#include "simd/generic/aes_hashes.hpp"

namespace spxsign::simd {
namespace {

template <class Aes, class Lanes, class Tweaked = TweakedHaraka<Aes, Lanes>>
constexpr AesKernels aes_kernels = {
    .simpira = masked_hash<SimpiraHash<Aes>, Lanes>,
    .haraka = masked_hash<HarakaHash<Aes>, Lanes>,
    .tweaked_haraka = {Tweaked::chain, sponge_hash<Tweaked::template State, Lanes>, Tweaked::mask},
    .haraka512 = Tweaked::permute_one,
    .gravity_haraka = masked_hash<GravityHaraka<Aes>, Lanes>,
    .expand_key = aes256_expand_key<Aes>,
    .counter_mode = aes256_counter_mode<Aes, Lanes>,
};

} // namespace
} // namespace spxsign::simd
