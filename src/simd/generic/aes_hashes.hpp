// Simpira v2 and Haraka v2, for any implementation of the AES round.
//
// A sub-block of 16 bytes is held in four vectors, in which each quad is the sub-block of one lane.
// `Aes::round(x, keys)` gives all of them one full AES round.
#pragma once

#include "simd/backend.hpp"
#include "simd/constants.hpp"
#include "simd/generic/masked.hpp"
#include "simd/generic/tweaked_sponge.hpp"

namespace spxsign::simd {
namespace {

/// Converts between the layout of `Rows`, with one word of every item in a vector, and that of sub-blocks.
/// The same transposition works in both directions.
template <size_t SubBlocks, Lanes V> SPX_INLINE void transpose_sub_blocks(V* x) {
  SPX_UNROLL for (size_t i = 0; i < SubBlocks; ++i) { transpose_quads(x + 4 * i, x + 4 * i); }
}

template <class Aes, Lanes V> SPX_INLINE void aes_round_with(V* x, const u32* key_words) {
  const V key = Aes::template in_every_quad<V>(key_words);
  const V keys[4] = {key, key, key, key};
  Aes::round(x, keys);
}

template <class Aes> struct SubBlockForm {
  template <Lanes V> SPX_INLINE static void enter(V* node) { transpose_sub_blocks<2>(node); }
  template <Lanes V> SPX_INLINE static void leave(V* node) { transpose_sub_blocks<2>(node); }

  template <Lanes V> SPX_INLINE static void mask(V* node, const u32* words) {
    SPX_UNROLL for (size_t i = 0; i < 8; ++i) {
      node[i] ^= Aes::template in_every_quad<V>(words + i / 4 * 4);
    }
  }
};

inline constexpr size_t simpira_rounds = 15;

template <size_t SubBlocks> struct SimpiraKeys {
  u32 words[simpira_rounds * SubBlocks / 2][4];

  constexpr SimpiraKeys() {
    for (u32 c = 1; auto& key : words) {
      for (u32 i = 0; i < 4; ++i) {
        key[i] = (0x10 * i) ^ c ^ SubBlocks;
      }
      ++c;
    }
  }
};

/// Algorithms 2 and 3 of "SPHINCS-Simpira". The Feistel xor serves as the key of the second AES round.
template <class Aes, size_t SubBlocks, Lanes V> SPX_INLINE void simpira_permute(V* x) {
  static constexpr SimpiraKeys<SubBlocks> keys;
  SPX_UNROLL for (size_t round = 0; round < simpira_rounds; ++round) {
    SPX_UNROLL for (size_t branch = 0; branch < SubBlocks / 2; ++branch) {
      V* target = x + 4 * ((round + 2 * branch + 1) % SubBlocks);
      V g[4];
      copy<4>(g, x + 4 * ((round + 2 * branch) % SubBlocks));
      aes_round_with<Aes>(g, keys.words[round * SubBlocks / 2 + branch]);
      Aes::round(g, target);
      copy<4>(target, g);
    }
  }
}

template <class Aes> struct SimpiraHash : SubBlockForm<Aes> {
  template <Lanes V> SPX_INLINE static void f(V* node) { feed_forward<2>(node); }
  template <Lanes V> SPX_INLINE static void h(V* pair) { feed_forward<4>(pair); }

private:
  template <size_t SubBlocks, Lanes V> SPX_INLINE static void feed_forward(V* input) {
    V x[4 * SubBlocks];
    copy<4 * SubBlocks>(x, input);
    simpira_permute<Aes, SubBlocks>(x);
    SPX_UNROLL for (size_t i = 0; i < 8; ++i) { input[i] ^= x[i]; }
  }
};

inline constexpr size_t haraka_rounds = 5;

template <Lanes V> SPX_INLINE V zip_low(V a, V b) { return shuffle_quads<0, 4, 1, 5>(a, b); }
template <Lanes V> SPX_INLINE V zip_high(V a, V b) { return shuffle_quads<2, 6, 3, 7>(a, b); }

/// The new state, by old word numbers, is 0 4 1 5 2 6 3 7.
template <Lanes V> SPX_INLINE void haraka_mix(V& a, V& b) {
  const V low = zip_low(a, b);
  b = zip_high(a, b);
  a = low;
}

/// The new state, by old word numbers, is 3 11 7 15 8 0 12 4 9 1 13 5 2 10 6 14.
template <Lanes V> SPX_INLINE void haraka_mix(V& a, V& b, V& c, V& d) {
  haraka_mix(a, b);
  haraka_mix(c, d);
  const V first = zip_high(b, d);
  d = zip_low(b, d);
  b = zip_low(c, a);
  c = zip_high(c, a);
  a = first;
}

template <class Aes, size_t SubBlocks, size_t Rounds = haraka_rounds, Lanes V>
SPX_INLINE void haraka_permute(V* x, const u32* constants) {
  for (size_t round = 0; round < Rounds; ++round) {
    SPX_UNROLL for (size_t i = 0; i < 2 * SubBlocks; ++i, constants += 4) {
      aes_round_with<Aes>(x + 4 * (i % SubBlocks), constants);
    }
    SPX_UNROLL for (size_t i = 0; i < 4; ++i) {
      if constexpr (SubBlocks == 2) {
        haraka_mix(x[i], x[4 + i]);
      } else {
        haraka_mix(x[i], x[4 + i], x[8 + i], x[12 + i]);
      }
    }
  }
}

/// Haraka-256 or Haraka-512. The digest replaces the first two sub-blocks.
template <class Aes, size_t SubBlocks, size_t Rounds = haraka_rounds, Lanes V>
SPX_INLINE void haraka(V* input, const u32* constants) {
  V x[4 * SubBlocks];
  copy<4 * SubBlocks>(x, input);
  haraka_permute<Aes, SubBlocks, Rounds>(x, constants);
  SPX_UNROLL for (size_t i = 0; i < 4 * SubBlocks; ++i) { input[i] ^= x[i]; }
  if constexpr (SubBlocks == 4) {
    SPX_UNROLL for (size_t i = 0; i < 4; ++i) {
      input[i] = shuffle_quads<2, 3, 6, 7>(input[i], input[4 + i]);
      input[4 + i] = shuffle_quads<0, 1, 4, 5>(input[8 + i], input[12 + i]);
    }
  }
}

template <class Aes> struct HarakaHash : SubBlockForm<Aes> {
  template <Lanes V> SPX_INLINE static void f(V* node) { haraka<Aes, 2>(node, haraka_constants); }
  template <Lanes V> SPX_INLINE static void h(V* pair) { haraka<Aes, 4>(pair, haraka_constants); }
};

template <class Aes> struct GravityHaraka : SubBlockForm<Aes> {
  template <Lanes V> SPX_INLINE static void mask(V* /*node*/, const u32* /*words*/) {}
  template <Lanes V> SPX_INLINE static void f(V* node) { haraka<Aes, 2, 6>(node, haraka_constants); }
  template <Lanes V> SPX_INLINE static void h(V* pair) { haraka<Aes, 4, 6>(pair, haraka_constants); }
};

/// The Haraka instances of SPHINCS+, where PK.seed enters through the round constants.
template <class Aes, class Lanes> struct TweakedHaraka {
  template <class V> [[gnu::noinline]] static void permute_words(V* words, const u32* constants) {
    V x[16];
    copy<16>(x, words);
    transpose_sub_blocks<4>(x);
    haraka_permute<Aes, 4>(x, constants);
    transpose_sub_blocks<4>(x);
    copy<16>(words, x);
  }

  template <size_t Width> struct State {
    static constexpr size_t rate_words = 8;
    static constexpr bool absorbs_seed = false;

    Vector<u32, Width> words[16];

    SPX_INLINE void add(size_t i, Vector<u32, Width> value) { words[i] ^= value; }
    [[nodiscard]] SPX_INLINE Vector<u32, Width> word(size_t i) const { return words[i]; }
    SPX_INLINE void permute(const TweakKey& key) { permute_words(words, key.haraka_constants); }
  };

  static void permute_one(u32* state, const u32* constants) {
    using V = Vector<u32, 4>;
    V words[16];
    for (size_t i = 0; i < 16; ++i) {
      words[i] = broadcast<V>(state[i]);
    }
    permute_words(words, constants);
    for (size_t i = 0; i < 16; ++i) {
      state[i] = words[i][0];
    }
  }

  /// F is Haraka-512 of the address, the node and zeros.
  static void chain(const TweakKey& key, const Address& address, Rows nodes, size_t steps, size_t count) {
    Lanes::for_groups(count, [&]<size_t Width>(Group<Width> group) {
      using V = Vector<u32, Width>;
      V tweak[address_words];
      full_address(tweak, address, group);
      V position = group.get(address.step_or_index);
      V x[16];
      V kept[8];
      SPX_UNROLL for (size_t i = 0; i < 8; ++i) {
        x[i] = i < key.node_words ? group.get(nodes, i) : V{};
        kept[i] = i < key.node_words ? ~V{} : V{};
      }
      transpose_sub_blocks<2>(x);
      transpose_sub_blocks<2>(kept);
      for (size_t step = 0; step < steps; ++step, position += 1) {
        SPX_UNROLL for (size_t i = 0; i < 8; ++i) { x[8 + i] = x[i] & kept[i / 4 * 4]; }
        tweak[address_words - 1] = swap_bytes(position);
        copy<address_words>(x, tweak);
        transpose_sub_blocks<2>(x);
        haraka<Aes, 4>(x, key.haraka_constants);
      }
      transpose_sub_blocks<2>(x);
      put_node(key, group, nodes, x);
    });
  }

  /// The mask of F is Haraka-256 of the address. The longer ones come from the sponge.
  static void mask(const TweakKey& key, const Address& address, Rows in, size_t inputs, size_t count) {
    if (inputs > 1) {
      return sponge_mask<State, Lanes>(key, address, in, inputs, count);
    }
    Lanes::for_groups(count, [&]<size_t Width>(Group<Width> group) {
      Vector<u32, Width> x[8];
      full_address(x, address, group);
      transpose_sub_blocks<2>(x);
      haraka<Aes, 2>(x, key.haraka_constants);
      transpose_sub_blocks<2>(x);
      for (size_t i = 0; i < key.node_words; ++i) {
        group.put(in, i, group.get(in, i) ^ x[i]);
      }
    });
  }

private:
  template <size_t Width>
  SPX_INLINE static void put_node(const TweakKey& key, Group<Width> group, Rows nodes,
                                  const Vector<u32, Width>* x) {
    SPX_UNROLL for (size_t i = 0; i < 8; ++i) {
      if (i < key.node_words) {
        group.put(nodes, i, x[i]);
      }
    }
  }
};

} // namespace
} // namespace spxsign::simd
