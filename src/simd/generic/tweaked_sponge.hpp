// The tweakable hashes of SPHINCS+ that are built on a sponge: SHAKE256 (FIPS 205, section 11.1) and HarakaS.
#pragma once

#include "simd/generic/group.hpp"
#include "simd/generic/keccak.hpp"

namespace spxsign::simd {
namespace {

inline constexpr size_t address_words = 8;
inline constexpr u32 sponge_first_padding = 0x1f;
inline constexpr u32 sponge_last_padding = 0x80000000;

/// The 32 bytes of each item's address, as little-endian words.
template <size_t Width>
SPX_INLINE void full_address(Vector<u32, Width>* words, const Address& address, Group<Width> group) {
  using V = Vector<u32, Width>;
  const V numbers[address_words] = {broadcast<V>(address.layer),
                                    V{},
                                    broadcast<V>(static_cast<u32>(address.tree >> 32)),
                                    broadcast<V>(static_cast<u32>(address.tree)),
                                    broadcast<V>(address.type),
                                    group.get(address.key_pair),
                                    group.get(address.chain_or_height),
                                    group.get(address.step_or_index)};
  SPX_UNROLL for (size_t i = 0; i < address_words; ++i) { words[i] = swap_bytes(numbers[i]); }
}

/// One sponge in each lane, which has absorbed what comes before the message. `State` gives access to the
/// sponge's words and to its permutation.
template <class State, size_t Width> class TweakedSponge {
public:
  using V = Vector<u32, Width>;

  TweakedSponge(const TweakKey& key, const Address& address, Group<Width> group) : key_(key) {
    for (size_t i = 0; State::absorbs_seed && i < key.node_words; ++i) {
      absorb(broadcast<V>(key.seed[i]));
    }
    V words[address_words];
    full_address(words, address, group);
    for (const V& word : words) {
      absorb(word);
    }
  }

  SPX_INLINE void absorb(V word) {
    state_.add(place_++, word);
    turn_if_full();
  }

  void finish() {
    state_.add(place_, broadcast<V>(sponge_first_padding));
    state_.add(State::rate_words - 1, broadcast<V>(sponge_last_padding));
    place_ = State::rate_words;
  }

  SPX_INLINE V squeeze() {
    turn_if_full();
    return state_.word(place_++);
  }

private:
  SPX_INLINE void turn_if_full() {
    if (place_ == State::rate_words) {
      state_.permute(key_);
      place_ = 0;
    }
  }

  const TweakKey& key_;
  State state_{};
  size_t place_ = 0;
};

template <template <size_t> class State, class Lanes>
void sponge_hash(const TweakKey& key, const Address& address, Rows out, Rows in, size_t inputs,
                 size_t count) {
  Lanes::for_groups(count, [&]<size_t Width>(Group<Width> group) {
    TweakedSponge<State<Width>, Width> sponge(key, address, group);
    for (size_t i = 0; i < inputs * key.node_words; ++i) {
      sponge.absorb(group.get(in, i));
    }
    sponge.finish();
    for (size_t i = 0; i < key.node_words; ++i) {
      group.put(out, i, sponge.squeeze());
    }
  });
}

template <template <size_t> class State, class Lanes>
void sponge_mask(const TweakKey& key, const Address& address, Rows in, size_t inputs, size_t count) {
  Lanes::for_groups(count, [&]<size_t Width>(Group<Width> group) {
    TweakedSponge<State<Width>, Width> sponge(key, address, group);
    sponge.finish();
    for (size_t i = 0; i < inputs * key.node_words; ++i) {
      group.put(in, i, group.get(in, i) ^ sponge.squeeze());
    }
  });
}

template <size_t Width> struct ShakeState {
  static constexpr size_t rate_words = 34;
  static constexpr bool absorbs_seed = true;

  Vector<u64, Width> words[keccak_words];

  SPX_INLINE void add(size_t i, Vector<u32, Width> half) {
    words[i / 2] ^= convert<u64>(half) << (i % 2 * 32);
  }
  [[nodiscard]] SPX_INLINE Vector<u32, Width> word(size_t i) const {
    return convert<u32>(words[i / 2] >> (i % 2 * 32));
  }
  SPX_INLINE void permute(const TweakKey& /*key*/) { keccak_permute(words); }
};

template <Lanes V> SPX_INLINE Vector<u64, width<V>> join_halves(V low, V high) {
  return convert<u64>(low) | convert<u64>(high) << 32;
}

/// F fits one block, whose words are written whole: PK.seed, the address, the node and the padding.
template <size_t NodeWords, size_t Width>
void shake_chain_group(const TweakKey& key, const Address& address, Rows nodes, size_t steps,
                       Group<Width> group) {
  using V = Vector<u64, Width>;
  constexpr size_t n = NodeWords / 2;
  constexpr size_t node_start = n + address_words / 2;
  Vector<u32, Width> tweak[address_words];
  full_address(tweak, address, group);
  auto position = group.get(address.step_or_index);

  V x[keccak_words];
  SPX_UNROLL for (size_t i = 0; i < n; ++i) {
    x[i] = join_halves(group.get(nodes, 2 * i), group.get(nodes, 2 * i + 1));
  }
  for (size_t step = 0; step < steps; ++step, position += 1) {
    tweak[address_words - 1] = swap_bytes(position);
    copy<n>(x + node_start, x);
    SPX_UNROLL for (size_t i = 0; i < n; ++i) {
      x[i] = broadcast<V>(join_halves(key.seed[2 * i], key.seed[2 * i + 1]));
    }
    SPX_UNROLL for (size_t i = 0; i < address_words / 2; ++i) {
      x[n + i] = join_halves(tweak[2 * i], tweak[2 * i + 1]);
    }
    SPX_UNROLL for (size_t i = node_start + n; i < keccak_words; ++i) { x[i] = V{}; }
    x[node_start + n] = broadcast<V>(sponge_first_padding);
    x[ShakeState<Width>::rate_words / 2 - 1] = broadcast<V>(u64{sponge_last_padding} << 32);
    keccak_permute_inline(x);
  }
  SPX_UNROLL for (size_t i = 0; i < NodeWords; ++i) {
    group.put(nodes, i, convert<u32>(x[i / 2] >> (i % 2 * 32)));
  }
}

template <class Lanes>
void shake_chain(const TweakKey& key, const Address& address, Rows nodes, size_t steps, size_t count) {
  with_node_words(key, [&]<size_t NodeWords>() {
    Lanes::for_groups(count,
                      [&](auto group) { shake_chain_group<NodeWords>(key, address, nodes, steps, group); });
  });
}

template <class Lanes>
constexpr TweakedHash tweaked_shake = {shake_chain<Lanes>, sponge_hash<ShakeState, Lanes>,
                                       sponge_mask<ShakeState, Lanes>};

} // namespace
} // namespace spxsign::simd
