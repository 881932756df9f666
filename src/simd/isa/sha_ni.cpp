// SHA-256 with the x86 SHA extensions. One message leaves the unit idle half of the time, so a batch is
// hashed several messages at once. Vectors stay at 128 bits: mixing these instructions with wider ones stalls
// Intel CPUs.
#include "simd/generic/tweaked_sha2.hpp"
#include "simd/isa/tables.hpp"

#include <immintrin.h>

namespace spxsign::simd {
namespace {

/// The instructions keep the working variables in two registers, named from the highest word down.
struct ShaState {
  Quad abef, cdgh;
};

SPX_INLINE ShaState state_of(const u32* h) {
  return {Quad{h[5], h[4], h[1], h[0]}, Quad{h[7], h[6], h[3], h[2]}};
}
SPX_INLINE Quad first_half(ShaState state) { return shuffle_quads<3, 2, 7, 6>(state.abef, state.cdgh); }
SPX_INLINE Quad second_half(ShaState state) { return shuffle_quads<1, 0, 5, 4>(state.abef, state.cdgh); }

SPX_INLINE Quad two_rounds(Quad cdgh, Quad abef, Quad words) {
  return Quad(_mm_sha256rnds2_epu32(__m128i(cdgh), __m128i(abef), __m128i(words)));
}

/// Rounds 4q to 4q + 3.
SPX_INLINE void four_rounds(ShaState& v, Quad words, size_t q) {
  words += load<Quad>(sha2_constants<u32>.words + 4 * q);
  v.cdgh = two_rounds(v.cdgh, v.abef, words);
  v.abef = two_rounds(v.abef, v.cdgh, shuffle_quads<2, 3, 2, 3>(words, words));
}

/// Words 4q to 4q + 3 of the message schedule. `w` holds the sixteen words before them, as a ring of four
/// quads.
SPX_INLINE Quad next_quad(const Quad* w, unsigned q) {
  const Quad partial = Quad(_mm_sha256msg1_epu32(__m128i(w[q % 4]), __m128i(w[(q + 1) % 4]))) +
                       shuffle_quads<1, 2, 3, 4>(w[(q + 2) % 4], w[(q + 3) % 4]);
  return Quad(_mm_sha256msg2_epu32(__m128i(partial), __m128i(w[(q + 3) % 4])));
}

/// Compresses one block of each of several messages. The blocks are overwritten.
template <size_t Ways> SPX_INLINE void compress_each(ShaState* states, Quad (*blocks)[4]) {
  ShaState v[Ways];
  copy<Ways>(v, states);
  SPX_UNROLL for (unsigned q = 0; q < 16; ++q) {
    SPX_UNROLL for (size_t way = 0; way < Ways; ++way) {
      if (q >= 4) {
        blocks[way][q % 4] = next_quad(blocks[way], q);
      }
      four_rounds(v[way], blocks[way][q % 4], q);
    }
  }
  SPX_UNROLL for (size_t way = 0; way < Ways; ++way) {
    states[way].abef += v[way].abef;
    states[way].cdgh += v[way].cdgh;
  }
}

void sha256_blocks(u32* h, const u8* data, size_t blocks) {
  ShaState state = state_of(h);
  for (; blocks > 0; --blocks, data += 64) {
    Quad block[4];
    SPX_UNROLL for (size_t i = 0; i < 4; ++i) {
      block[i] = swap_bytes(Quad(_mm_loadu_si128(reinterpret_cast<const __m128i*>(data) + i)));
    }
    compress_each<1>(&state, &block);
  }
  store(h, first_half(state));
  store(h + 4, second_half(state));
}

/// Turns four vectors, each with one word of every message, into one quad of four words for each message.
SPX_INLINE void to_quads(Quad* quads, const Quad* words) { transpose_quads(quads, words); }
SPX_INLINE void to_quads(Quad* quad, const u32* words) {
  *quad = Quad{words[0], words[1], words[2], words[3]};
}
SPX_INLINE void from_quads(Quad* words, const Quad* quads) { transpose_quads(words, quads); }
SPX_INLINE void from_quads(u32* words, const Quad* quad) { store(words, *quad); }

template <Lanes V> SPX_INLINE void to_blocks(Quad (*blocks)[4], const V* words) {
  SPX_UNROLL for (size_t q = 0; q < 4; ++q) {
    Quad quads[width<V>];
    to_quads(quads, words + 4 * q);
    SPX_UNROLL for (size_t way = 0; way < width<V>; ++way) { blocks[way][q] = quads[way]; }
  }
}

struct ShaNiCompression {
  template <Lanes V> [[gnu::noinline]] static void compress(V* h, const V* words) {
    constexpr size_t ways = width<V>;
    Quad blocks[ways][4];
    to_blocks(blocks, words);
    const V named[8] = {h[5], h[4], h[1], h[0], h[7], h[6], h[3], h[2]};
    Quad halves[2][ways];
    to_quads(halves[0], named);
    to_quads(halves[1], named + 4);
    ShaState states[ways];
    SPX_UNROLL for (size_t way = 0; way < ways; ++way) { states[way] = {halves[0][way], halves[1][way]}; }

    compress_each<ways>(states, blocks);

    SPX_UNROLL for (size_t way = 0; way < ways; ++way) {
      halves[0][way] = first_half(states[way]);
      halves[1][way] = second_half(states[way]);
    }
    from_quads(h, halves[0]);
    from_quads(h + 4, halves[1]);
  }
};

/// For the shuffle below: where byte i of the result lies in two quads of big-endian words, if the result
/// starts ten bytes into them.
constexpr size_t shifted_byte(size_t i) { return swapped_byte(swapped_byte(i) + 10); }

/// The node starts at byte 22 of the block, so each quad of the block has six bytes of one quad of the node
/// and ten of the next.
SPX_INLINE Quad after_address(Quad earlier, Quad later) {
  using QuadBytes = Vector<u8, 16>;
  return Quad(shuffle<shifted_byte>(QuadBytes(earlier), QuadBytes(later)));
}

/// Hashes an address and `InWords` words, which together fit in one block, to `OutWords` words, `steps` times
/// over. The nodes are converted to the SHA instructions' layout once before the first step, and back once
/// after the last.
template <size_t InWords, size_t OutWords, size_t Ways>
SPX_INLINE void hash_steps(ShaState seeded, const Address& address, Rows out, Rows in, size_t steps,
                           Group<Ways> group) {
  using V = Vector<u32, Ways>;
  V words[16] = {};
  short_address(words, address, group);
  words[short_address_words] = group.get(address.step_or_index) << 16;
  words[short_address_words + InWords] = broadcast<V>(sha2_padding_bit >> 16);
  words[15] = broadcast<V>(sha256_f_bits<InWords>);
  Quad fixed[Ways][4];
  to_blocks(fixed, words);

  V node[8] = {};
  SPX_UNROLL for (size_t i = 0; i < InWords; ++i) { node[i] = swap_bytes(group.get(in, i)); }
  Quad first[Ways];
  Quad second[Ways];
  to_quads(first, node);
  to_quads(second, node + 4);

  const Quad in_node = InWords == 8 ? ~Quad{} : InWords == 6 ? Quad{~0U, ~0U, 0, 0} : Quad{};
  for (size_t step = 0; step < steps; ++step) {
    ShaState states[Ways];
    Quad blocks[Ways][4];
    SPX_UNROLL for (size_t way = 0; way < Ways; ++way) {
      const Quad low = first[way];
      const Quad high = second[way] & in_node;
      blocks[way][0] = fixed[way][0];
      blocks[way][1] = fixed[way][1] | after_address(Quad{}, low);
      blocks[way][2] = fixed[0][2] | after_address(low, high);
      blocks[way][3] = fixed[0][3] | after_address(high, Quad{});
      fixed[way][1] += Quad{0, 1U << 16, 0, 0};
      states[way] = seeded;
    }
    compress_each<Ways>(states, blocks);
    SPX_UNROLL for (size_t way = 0; way < Ways; ++way) {
      first[way] = first_half(states[way]);
      second[way] = second_half(states[way]);
    }
  }

  from_quads(node, first);
  from_quads(node + 4, second);
  SPX_UNROLL for (size_t i = 0; i < OutWords; ++i) { group.put(out, i, swap_bytes(node[i])); }
}

using ShaLanes = Widths<4, 1>;

/// Whether the items differ only in the last word of their addresses, as the nodes on one level of a tree do.
bool only_index_differs(const Address& address) {
  return address.key_pair.offsets == nullptr && address.chain_or_height.offsets == nullptr;
}

/// One step for addresses that differ only in their last word. The rest is then the same for every group of
/// items, so the compiler can lay it out, and run the first four rounds on it, outside the loop.
template <size_t InWords, size_t OutWords>
[[gnu::noinline]] void hash_level(const TweakKey& key, Address address, Rows out, Rows in, size_t count) {
  const ShaState seeded = state_of(key.sha256_state);
  address.key_pair.offsets = address.chain_or_height.offsets = nullptr;
  ShaLanes::for_groups(count, [&](auto group) SPX_INLINE_LAMBDA {
    hash_steps<InWords, OutWords>(seeded, address, out, in, 1, group);
  });
}

void chain(const TweakKey& key, const Address& address, Rows nodes, size_t steps, size_t count) {
  with_node_words(key, [&]<size_t NodeWords>() {
    if (steps == 1 && only_index_differs(address)) {
      return hash_level<NodeWords, NodeWords>(key, address, nodes, nodes, count);
    }
    ShaLanes::for_groups(count, [&](auto group) {
      hash_steps<NodeWords, NodeWords>(state_of(key.sha256_state), address, nodes, nodes, steps, group);
    });
  });
}

void hash(const TweakKey& key, const Address& address, Rows out, Rows in, size_t inputs, size_t count) {
  if (key.node_words == 4 && inputs == 2 && only_index_differs(address)) {
    hash_level<8, 4>(key, address, out, in, count);
  } else {
    sha2_hash<u32, ShaNiCompression, ShaLanes>(key, address, out, in, inputs, count);
  }
}

} // namespace

constinit const Sha256Kernels sha_ni_kernels = {sha256_blocks,
                                                {chain, hash, sha2_mask<u32, ShaNiCompression, ShaLanes>}};

} // namespace spxsign::simd
