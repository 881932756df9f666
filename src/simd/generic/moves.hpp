// Kernels that hash nothing. They rearrange nodes into the layout that the hash kernels expect.
#pragma once

#include "simd/generic/group.hpp"

namespace spxsign::simd {
namespace {

template <class Lanes>
void interleave(Rows items, const u8* fields, size_t field_size, PerItem field, size_t words, size_t count) {
  Lanes::for_groups(count, [&]<size_t Width>(Group<Width> group) {
    using V = Vector<u32, Width>;
    const u8* starts[Width];
    SPX_UNROLL for (size_t lane = 0; lane < Width; ++lane) {
      const Group<1> item{group.first + (lane < group.left ? lane : 0), 1};
      starts[lane] = fields + item.get(field) * field_size;
    }
    if constexpr (Width == 1) {
      for (size_t word = 0; word < words; ++word) {
        group.put(items, word, swap_bytes(load_big_endian<u32>(starts[0] + 4 * word)));
      }
    } else {
      static_assert(Width == 1 || __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
      for (size_t next = 0; next < words; next += 4) {
        const size_t word = next + 4 <= words ? next : words - 4; // The two quads of six words overlap.
        V v[4];
        SPX_UNROLL for (size_t i = 0; i < 4; ++i) {
          Quad quads[Width / 4];
          SPX_UNROLL for (size_t j = 0; j < Width / 4; ++j) {
            __builtin_memcpy(&quads[j], starts[4 * j + i] + 4 * word, sizeof(Quad));
          }
          v[i] = join_quads<V>(quads);
        }
        transpose_quads(v, v);
        SPX_UNROLL for (size_t i = 0; i < 4; ++i) { group.put(items, word + i, v[i]); }
      }
    }
  });
}

template <size_t Side> constexpr size_t every_other(size_t i) { return 2 * i + Side; }

template <class Lanes> void pair_up(Rows pairs, Rows nodes, size_t words, size_t count) {
  Lanes::for_groups(count, [&]<size_t Width>(Group<Width> group) {
    using V = Vector<u32, Width>;
    for (size_t word = 0; word < words; ++word) {
      const u32* row = nodes.words + word * nodes.stride + 2 * group.first;
      V left = load<V>(row);
      V right = 2 * group.left > Width ? load<V>(row + Width) : V{};
      if constexpr (Width > 1) {
        const V low = left;
        left = shuffle<every_other<0>>(low, right);
        right = shuffle<every_other<1>>(low, right);
      }
      group.put(pairs, word, left);
      group.put(pairs, words + word, right);
    }
  });
}

template <class Lanes> void swap_if_odd(Rows pairs, PerItem number, size_t words, size_t count) {
  Lanes::for_groups(count, [&](auto group) {
    const auto odd = -(group.get(number) & 1);
    for (size_t word = 0; word < words; ++word) {
      const auto first = group.get(pairs, word);
      const auto second = group.get(pairs, words + word);
      group.put(pairs, word, choose(odd, second, first));
      group.put(pairs, words + word, choose(odd, first, second));
    }
  });
}

template <class Lanes> constexpr Moves moves = {interleave<Lanes>, pair_up<Lanes>, swap_if_odd<Lanes>};

} // namespace
} // namespace spxsign::simd
