// The arguments and the types of all kernels. A kernel applies one hash function to a batch of items, with
// each item in its own lane of a vector. This file has only plain data, since it is compiled once for every
// instruction set.
#pragma once

#include <cstddef>
#include <cstdint>

namespace spxsign::simd {

using std::size_t;
using u8 = std::uint8_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

/// The most items that any kernel handles at once.
inline constexpr size_t max_lanes = 16;

/// A batch of byte strings, stored so that a vector load gets the same word of neighbouring items. Row j
/// holds word j of every item: little-endian word j of item i is `words[j * stride + i]`. A kernel changes
/// only the `count` items that it is given, but may read and write back up to `max_lanes` beyond them.
struct Rows {
  u32* words;
  size_t stride;
};

/// A number for each item: `base + offsets[i]`, or just `base` if there are no offsets. As with a row, a
/// kernel may read up to `max_lanes` offsets beyond the last item.
struct PerItem {
  u32 base;
  const u32* offsets;
};

// Kernels for a single message, such as a file.

/// Compresses consecutive blocks of a SHA-2 message into a state of eight words.
template <class Word> using Sha2Kernel = void (*)(Word* state, const u8* data, size_t blocks);
/// Compresses one BLAKE block, with the count of message bits that the padding rule gives it.
template <class Word> using BlakeKernel = void (*)(Word* state, const u8* block, u64 bits);
/// Permutes a sponge's state of little-endian words. Only Haraka takes round constants.
using PermutationKernel = void (*)(u32* state, const u32* constants);

// Trees, whose nodes have `words` words: four, six or eight.

struct Moves {
  /// Fills a batch from an array of fields of equal size. Each item gets the first `words` words of the field
  /// whose index `field` gives for it.
  void (*interleave)(Rows items, const u8* fields, size_t field_size, PerItem field, size_t words,
                     size_t count);
  /// Makes `count` pairs out of `2 * count` nodes, by joining neighbours. `pairs` may start at the same
  /// address as `nodes`.
  void (*pair_up)(Rows pairs, Rows nodes, size_t words, size_t count);
  /// Swaps the nodes of each pair whose number is odd.
  void (*swap_if_odd)(Rows pairs, PerItem number, size_t words, size_t count);
};

// SPHINCS-256, whose nodes have eight words.

/// One block (16 words) of the ChaCha12 key stream for each key.
using KeystreamKernel = void (*)(Rows blocks, Rows keys, PerItem counter, size_t count);

struct MaskedHash {
  /// Repeats node = F(node xor mask) `steps` times, with the next eight words of `masks` each time.
  void (*chain)(Rows nodes, const u32* masks, size_t steps, size_t count);
  /// node = H(pair xor mask), for a mask of 16 words. The nodes may start where the pairs do.
  void (*parents)(Rows nodes, Rows pairs, const u32* mask, size_t count);
};

// Gravity-SPHINCS, whose secret values come from AES-256.

inline constexpr size_t aes256_rounds = 14;

/// Little-endian words, of which the first eight are the key itself.
struct AesRoundKeys {
  u32 words[4 * (aes256_rounds + 1)];
};

/// The big-endian words of a counter block. A node takes two blocks, so the last word counts from 2 * `node`.
struct AesCounter {
  u32 key_pair_high;
  PerItem key_pair_low;
  u32 layer;
  PerItem node;
};

// SPHINCS+, whose nodes have four, six or eight words.

inline constexpr size_t haraka_constant_words = 160;

/// What a hash family derives from PK.seed, once for all calls.
struct TweakKey {
  size_t node_words;
  u32 seed[8];
  u32 sha256_state[8];
  u64 sha512_state[8];
  u32 haraka_constants[haraka_constant_words];
};

/// FIPS 205, section 4.2. Only the last three words differ within a batch.
struct Address {
  u32 layer;
  u64 tree;
  u32 type;
  PerItem key_pair;
  PerItem chain_or_height;
  PerItem step_or_index;
};

struct TweakedHash {
  /// Repeats node = F(address, node) `steps` times, and adds one to the last word of the address each time.
  void (*chain)(const TweakKey& key, const Address& address, Rows nodes, size_t steps, size_t count);
  /// H or T: hashes `inputs` nodes of each item into one. `out` may be `in`.
  void (*hash)(const TweakKey& key, const Address& address, Rows out, Rows in, size_t inputs, size_t count);
  /// Adds the mask of the robust instances to `inputs` nodes of each item.
  void (*mask)(const TweakKey& key, const Address& address, Rows in, size_t inputs, size_t count);
};

} // namespace spxsign::simd
