// Cuts a batch into groups of items, one item to a lane.
#pragma once

#include "simd/generic/lanes.hpp"

namespace spxsign::simd {
namespace {

inline constexpr u32 lane_numbers[max_lanes] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

template <size_t Width> struct Group {
  using U32 = Vector<u32, Width>;
  using U64 = Vector<u64, Width>;

  size_t first;
  /// How many items the batch has from `first` on. In the last group this may be fewer than there are lanes.
  size_t left;

  [[nodiscard]] SPX_INLINE U32 get(Rows rows, size_t word) const {
    return load<U32>(rows.words + word * rows.stride + first);
  }

  [[nodiscard]] SPX_INLINE U32 get(PerItem number) const {
    return (number.offsets != nullptr ? load<U32>(number.offsets + first) : U32{}) + number.base;
  }

  SPX_INLINE void put(Rows rows, size_t word, U32 value) const {
    if constexpr (Width > 1) {
      if (left < Width) {
        const auto in_batch = __builtin_bit_cast(U32, load<U32>(lane_numbers) < static_cast<u32>(left));
        value = choose(in_batch, value, get(rows, word));
      }
    }
    store(rows.words + word * rows.stride + first, value);
  }

  template <size_t N> SPX_INLINE void get_all(U32* words, Rows rows) const {
    SPX_UNROLL for (size_t i = 0; i < N; ++i) { words[i] = get(rows, i); }
  }

  template <size_t N> SPX_INLINE void put_all(Rows rows, const U32* words) const {
    SPX_UNROLL for (size_t i = 0; i < N; ++i) { put(rows, i, words[i]); }
  }
};

/// The numbers of lanes that a kernel may use, widest first. A batch is worked through with the widest, and
/// the items left at its end go to the narrowest that has room for them.
template <size_t Widest, size_t... Narrower> struct Widths {
  static constexpr size_t widest = Widest;

  template <class Work> SPX_INLINE static void for_groups(size_t count, const Work& work, size_t first = 0) {
    constexpr size_t narrower[] = {Narrower..., 0};
    for (; first + narrower[0] < count; first += Widest) {
      work(Group<Widest>{first, count - first});
    }
    if constexpr (sizeof...(Narrower) > 0) {
      Widths<Narrower...>::for_groups(count, work, first);
    }
  }
};

/// Calls `work` with the size of a node as a template argument, so that loops over a node can be unrolled.
template <class Work> SPX_INLINE void with_node_words(const TweakKey& key, const Work& work) {
  switch (key.node_words) {
  case 4: return work.template operator()<4>();
  case 6: return work.template operator()<6>();
  default: return work.template operator()<8>();
  }
}

} // namespace
} // namespace spxsign::simd
