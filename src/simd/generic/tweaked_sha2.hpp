// The tweakable hashes of SPHINCS+ that are built on SHA-2 (FIPS 205, section 11.2).
//
// The compressed address has 22 bytes, so whatever follows it straddles the words of a block: each block word
// is the lower half of one message word and the upper half of the next.
#pragma once

#include "simd/generic/group.hpp"
#include "simd/generic/sha2.hpp"

namespace spxsign::simd {
namespace {

inline constexpr size_t short_address_bytes = 22;
inline constexpr size_t short_address_words = 5;
inline constexpr u32 sha2_padding_bit = 0x80000000;

template <Lanes V> SPX_INLINE V straddle(V earlier, V later) { return (earlier << 16) | (later >> 16); }

/// Writes the first 20 bytes of each item's compressed address, as five words. The remaining two bytes share
/// a word with what follows the address, and are left to the caller.
template <size_t Width>
SPX_INLINE void short_address(Vector<u32, Width>* words, const Address& address, Group<Width> group) {
  using V = Vector<u32, Width>;
  const V key_pair = group.get(address.key_pair);
  const V chain_or_height = group.get(address.chain_or_height);
  words[0] = broadcast<V>(address.layer << 24 | static_cast<u32>(address.tree >> 40));
  words[1] = broadcast<V>(static_cast<u32>(address.tree >> 8));
  words[2] = straddle(broadcast<V>(static_cast<u32>(address.tree << 8) | address.type), key_pair);
  words[3] = straddle(key_pair, chain_or_height);
  words[4] = straddle(chain_or_height, group.get(address.step_or_index));
}

/// One SHA-2 message in each lane, taken in as big-endian 32-bit words.
template <class W, class Compression, size_t Width> class Sha2Lanes {
public:
  using V = Vector<u32, Width>;
  static constexpr size_t halves = word_bits<W> / 32;
  static constexpr size_t block_words = 16 * halves;
  static constexpr size_t digest_words = 8 * halves;

  /// Starts from the state after `blocks` blocks.
  SPX_INLINE Sha2Lanes(const W* state, size_t blocks) : words_(blocks * block_words) {
    SPX_UNROLL for (size_t i = 0; i < 8; ++i) { state_[i] = broadcast<Vector<W, Width>>(state[i]); }
  }

  SPX_INLINE void absorb(V word) {
    auto& place = block_[words_ / halves % 16];
    if constexpr (halves == 1) {
      place = word;
    } else {
      place = words_ % 2 == 0 ? convert<W>(word) << 32 : place | convert<W>(word);
    }
    if (++words_ % block_words == 0) {
      Compression::compress(state_, block_);
    }
  }

  SPX_INLINE void absorb_address(const Address& address, Group<Width> group) {
    V words[short_address_words];
    short_address(words, address, group);
    SPX_UNROLL for (const V word : words) { absorb(word); }
    left_over_ = group.get(address.step_or_index);
  }

  SPX_INLINE void absorb_after_address(V word) {
    absorb(straddle(left_over_, word));
    left_over_ = word;
  }

  SPX_INLINE void finish() {
    const auto bits = static_cast<u32>(32 * words_ + 16);
    absorb_after_address(broadcast<V>(sha2_padding_bit));
    const size_t used = (words_ % block_words + halves - 1) / halves;
    SPX_UNROLL for (size_t i = 0; i < 16; ++i) { block_[i] = i < used ? block_[i] : Vector<W, Width>{}; }
    if (used > 14) { // The length takes the last two words.
      Compression::compress(state_, block_);
      SPX_UNROLL for (auto& word : block_) { word = Vector<W, Width>{}; }
    }
    block_[15] = broadcast<Vector<W, Width>>(bits);
    Compression::compress(state_, block_);
  }

  /// Word i of the digest, in the little-endian order of `Rows`.
  [[nodiscard]] SPX_INLINE V digest(size_t i) const {
    return swap_bytes(convert<u32>(state_[i / halves] >> ((halves - 1 - i % halves) * 32)));
  }

private:
  Vector<W, Width> state_[8];
  Vector<W, Width> block_[16] = {};
  V left_over_{};
  size_t words_;
};

template <class W> SPX_INLINE const W* seeded_state(const TweakKey& key) {
  if constexpr (sizeof(W) == sizeof(u32)) {
    return key.sha256_state;
  } else {
    return key.sha512_state;
  }
}

/// `words` is a number, or a `std::integral_constant`.
template <class W, class Compression, class Words, size_t Width>
SPX_INLINE void sha2_hash_group(const TweakKey& key, const Address& address, Rows out, Rows in, Words words,
                                Group<Width> group) {
  Sha2Lanes<W, Compression, Width> hash(seeded_state<W>(key), 1);
  hash.absorb_address(address, group);
  const auto absorb = [&](size_t i)
                          SPX_INLINE_LAMBDA { hash.absorb_after_address(swap_bytes(group.get(in, i))); };
  if constexpr (std::is_integral_v<Words>) {
    for (size_t i = 0; i < words; ++i) {
      absorb(i);
    }
  } else {
    SPX_UNROLL for (size_t i = 0; i < Words::value; ++i) { absorb(i); }
  }
  hash.finish();
  for (size_t i = 0; i < key.node_words; ++i) {
    group.put(out, i, hash.digest(i));
  }
}

template <class W, class Compression, class Lanes>
void sha2_hash(const TweakKey& key, const Address& address, Rows out, Rows in, size_t inputs, size_t count) {
  Lanes::for_groups(count, [&]<size_t Width>(Group<Width> group) {
    // Building a tree takes H on full batches. With its length a constant, the compiler lays out the block.
    constexpr bool is_vector = Width > 1;
    if constexpr (is_vector && Width == Lanes::widest) {
      if (inputs == 2) {
        return with_node_words(key, [&]<size_t NodeWords>() {
          sha2_hash_group<W, Compression>(key, address, out, in,
                                          std::integral_constant<size_t, 2 * NodeWords>(), group);
        });
      }
    }
    sha2_hash_group<W, Compression>(key, address, out, in, inputs * key.node_words, group);
  });
}

/// MGF1 of PK.seed and the address.
template <class W, class Compression, class Lanes>
void sha2_mask(const TweakKey& key, const Address& address, Rows in, size_t inputs, size_t count) {
  W initial[8];
  for (size_t i = 0; i < 8; ++i) {
    initial[i] = static_cast<W>(sha512_initial_state[i] >> (64 - word_bits<W>));
  }
  const size_t words = inputs * key.node_words;
  Lanes::for_groups(count, [&]<size_t Width>(Group<Width> group) {
    using Hash = Sha2Lanes<W, Compression, Width>;
    using V = Vector<u32, Width>;
    for (size_t first = 0; first < words; first += Hash::digest_words) {
      Hash hash(initial, 0);
      for (size_t i = 0; i < key.node_words; ++i) {
        hash.absorb(broadcast<V>(swap_bytes(key.seed[i])));
      }
      hash.absorb_address(address, group);
      hash.absorb_after_address(broadcast<V>(static_cast<u32>(first / Hash::digest_words)));
      hash.finish();
      for (size_t i = first; i < words && i < first + Hash::digest_words; ++i) {
        group.put(in, i, group.get(in, i) ^ hash.digest(i - first));
      }
    }
  });
}

/// The length that the padding of F states: the block of PK.seed, the address and one node.
template <size_t NodeWords> constexpr u32 sha256_f_bits = 8 * (64 + short_address_bytes + 4 * NodeWords);

/// The node's size is a constant here, so the compiler can drop the zeros of the padding from the message
/// schedule. It can also move the rounds over the address out of the loop: a position in a chain is below
/// 2^16, so it changes only the last two bytes of the address, and none of its five whole words.
template <size_t NodeWords, size_t Width>
void sha256_chain_group(const TweakKey& key, const Address& address, Rows nodes, size_t steps,
                        Group<Width> group) {
  using V = Vector<u32, Width>;
  V block[16] = {};
  short_address(block, address, group);
  block[15] = broadcast<V>(sha256_f_bits<NodeWords>);
  V position = group.get(address.step_or_index);
  V node[8];
  SPX_UNROLL for (size_t i = 0; i < NodeWords; ++i) { node[i] = swap_bytes(group.get(nodes, i)); }

  for (size_t step = 0; step < steps; ++step, position += 1) {
    SPX_UNROLL for (size_t i = 0; i <= NodeWords; ++i) {
      block[short_address_words + i] = straddle(i == 0 ? position : node[i - 1],
                                                i == NodeWords ? broadcast<V>(sha2_padding_bit) : node[i]);
    }
    SPX_UNROLL for (size_t i = 0; i < 8; ++i) { node[i] = broadcast<V>(key.sha256_state[i]); }
    if constexpr (Width > 1 || !shuffles_bytes) {
      sha2_compress(node, block);
    } else {
      PlainCompression::compress(node, block); // A vector back end seldom gets here: save the space.
    }
  }
  SPX_UNROLL for (size_t i = 0; i < NodeWords; ++i) { group.put(nodes, i, swap_bytes(node[i])); }
}

template <class Lanes>
void sha256_chain(const TweakKey& key, const Address& address, Rows nodes, size_t steps, size_t count) {
  with_node_words(key, [&]<size_t NodeWords>() {
    Lanes::for_groups(count,
                      [&](auto group) { sha256_chain_group<NodeWords>(key, address, nodes, steps, group); });
  });
}

template <class Lanes>
constexpr TweakedHash tweaked_sha256 = {sha256_chain<Lanes>, sha2_hash<u32, PlainCompression, Lanes>,
                                        sha2_mask<u32, PlainCompression, Lanes>};

template <class Lanes>
constexpr TweakedHash tweaked_sha512 = {nullptr, sha2_hash<u64, PlainCompression, Lanes>,
                                        sha2_mask<u64, PlainCompression, Lanes>};

} // namespace
} // namespace spxsign::simd
