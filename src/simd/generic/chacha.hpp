// ChaCha12 as SPHINCS-256 uses it (section 4 of its paper): in F and H, and as the generator of secrets.
#pragma once

#include "simd/generic/group.hpp"

namespace spxsign::simd {
namespace {

inline constexpr unsigned chacha_double_rounds = 6;

/// One line of the quarter round, a += b; d = rotl(d ^ a), with a, b and d named by their rows in the state.
/// Slant is 0 for a column and 1 for a diagonal.
template <size_t Slant, size_t A, size_t B, size_t D, int Rotation, Lanes V>
SPX_INLINE void chacha_line(V* x, size_t first, size_t end) {
  SPX_UNROLL for (size_t i = first; i < end; ++i) {
    const auto in_row = [i](size_t row) { return 4 * row + (i + row * Slant) % 4; };
    x[in_row(A)] += x[in_row(B)];
    x[in_row(D)] = rotl<Rotation>(x[in_row(D)] ^ x[in_row(A)]);
  }
}

/// For vectors, the first line of all four quarter rounds comes before their second, and so on, which keeps
/// independent instructions together. That needs more registers than a CPU has for single words, so single
/// words go through one quarter round at a time.
template <size_t Slant, Lanes V> SPX_INLINE void chacha_round(V* x) {
  constexpr size_t together = width<V> == 1 ? 1 : 4;
  SPX_UNROLL for (size_t i = 0; i < 4; i += together) {
    chacha_line<Slant, 0, 1, 3, 16>(x, i, i + together);
    chacha_line<Slant, 2, 3, 1, 12>(x, i, i + together);
    chacha_line<Slant, 0, 1, 3, 8>(x, i, i + together);
    chacha_line<Slant, 2, 3, 1, 7>(x, i, i + together);
  }
}

/// The states of up to `Ways` groups. The rounds of one group are a chain of dependent instructions that
/// leaves vector units idle, so the groups take turns, round by round.
template <size_t Width, size_t Ways> class ChachaStates {
public:
  using V = Vector<u32, Width>;

  /// Up to two states stay in registers, and are always both used. If there are more, only as many are used
  /// as there is work for. A single item that would need a state of its own is left for the caller.
  SPX_INLINE ChachaStates(size_t first, size_t count)
      : first_(first), left_(count - first),
        ways_(Ways <= 2 || left_ > Ways * Width ? Ways : (left_ + Width - 2) / Width) {}

  [[nodiscard]] SPX_INLINE size_t end() const { return first_ + ways_ * Width; }

  /// The rounds alone, without the stream cipher's final addition. `start(group, state)` sets or changes each
  /// state first. It runs together with the first round, which saves storing the state and loading it again.
  template <class Start> SPX_INLINE void permute(const Start& start) {
    all_but_last_round(start);
    each([](Group<Width>, V* x) SPX_INLINE_LAMBDA { chacha_round<1>(x); });
  }

  /// The same, but the result goes to `finish(group, result)` and is not kept.
  template <class Start, class Finish> SPX_INLINE void permute(const Start& start, const Finish& finish) {
    all_but_last_round(start);
    each([&](Group<Width> group, const V* x) SPX_INLINE_LAMBDA {
      V result[16];
      copy<16>(result, x);
      chacha_round<1>(result);
      finish(group, result);
    });
  }

private:
  template <class Start> SPX_INLINE void all_but_last_round(const Start& start) {
    each([&](Group<Width> group, V* x) SPX_INLINE_LAMBDA {
      start(group, x);
      chacha_round<0>(x);
    });
    for (unsigned i = 1; i < chacha_double_rounds; ++i) {
      each([](Group<Width>, V* x) SPX_INLINE_LAMBDA { chacha_round<1>(x); });
      each([](Group<Width>, V* x) SPX_INLINE_LAMBDA { chacha_round<0>(x); });
    }
  }

  template <class Work> SPX_INLINE void each(const Work& work) {
    const auto turn = [&](size_t way) SPX_INLINE_LAMBDA {
      work(Group<Width>{first_ + way * Width, left_ - way * Width}, x_[way]);
    };
    if constexpr (Ways <= 2) {
      SPX_UNROLL for (size_t way = 0; way < Ways; ++way) { turn(way); }
    } else {
      _Pragma("GCC unroll 1") for (size_t way = 0; way < ways_; ++way) { turn(way); }
    }
  }

  V x_[Ways][16];
  size_t first_;
  size_t left_;
  size_t ways_;
};

template <size_t N> struct TextWords {
  u32 words[N / 4];

  explicit constexpr TextWords(const char (&text)[N]) : words{} {
    for (size_t i = 0; i + 1 < N; ++i) {
      words[i / 4] |= static_cast<u32>(text[i]) << (i % 4 * 8);
    }
  }
};

inline constexpr TextWords hash_constant("expand 32-byte to 64-byte state!");
inline constexpr TextWords stream_constant("expand 32-byte k");

template <class Lanes, size_t Ways> struct Chacha {
  /// F is the first half of the permutation of the node and a constant.
  static void chain(Rows nodes, const u32* masks, size_t steps, size_t count) {
    for_states(count, [=](auto& states) SPX_INLINE_LAMBDA {
      for (const u32* mask = masks; mask != masks + 8 * steps; mask += 8) {
        states.permute(start_hash(nodes, mask), put_first_half(nodes));
      }
    });
  }

  /// H adds the second node to the first half of that, and permutes again.
  static void parents(Rows nodes, Rows pairs, const u32* mask, size_t count) {
    const auto add_second_node = [=](auto group, auto* x) SPX_INLINE_LAMBDA {
      SPX_UNROLL for (size_t i = 0; i < 8; ++i) { x[i] ^= group.get(pairs, 8 + i) ^ mask[8 + i]; }
    };
    for_states(count, [=](auto& states) SPX_INLINE_LAMBDA {
      states.permute(start_hash(pairs, mask));
      states.permute(add_second_node, put_first_half(nodes));
    });
  }

  static void keystream(Rows blocks, Rows keys, PerItem counter, size_t count) {
    // The nonce is zero, and the counter never needs its upper word.
    const auto start = [=]<class V>(auto group, V* x) SPX_INLINE_LAMBDA {
      const u32* constant = from_memory<V>(stream_constant.words);
      SPX_UNROLL for (size_t i = 0; i < 4; ++i) {
        x[i] = broadcast<V>(constant[i]);
        x[12 + i] = i == 0 ? group.get(counter) : V{};
      }
      group.template get_all<8>(x + 4, keys);
    };
    const auto add_input = [=]<class V>(auto group, V* x) SPX_INLINE_LAMBDA {
      V input[16];
      start(group, input);
      SPX_UNROLL for (size_t i = 0; i < 16; ++i) { group.put(blocks, i, x[i] + input[i]); }
    };
    for_states(count, [=](auto& states) SPX_INLINE_LAMBDA { states.permute(start, add_input); });
  }

private:
  template <class Work> SPX_INLINE static void for_states(size_t count, const Work& work) {
    size_t first = 0;
    constexpr size_t better_alone = Lanes::widest + (Ways == 2 ? Lanes::widest / 2 : 1);
    while (Ways > 1 && first + better_alone < count) {
      ChachaStates<Lanes::widest, Ways> states(first, count);
      work(states);
      first = states.end();
    }
    const auto alone = [&]<size_t Width>(Group<Width> group) {
      ChachaStates<Width, 1> states(group.first, count);
      work(states);
    };
    Lanes::for_groups(count, alone, first);
  }

  SPX_INLINE static auto start_hash(Rows nodes, const u32* mask) {
    return [=]<class V>(auto group, V* x) SPX_INLINE_LAMBDA {
      const u32* constant = from_memory<V>(hash_constant.words);
      SPX_UNROLL for (size_t i = 0; i < 8; ++i) {
        x[i] = group.get(nodes, i) ^ mask[i];
        x[8 + i] = broadcast<V>(constant[i]);
      }
    };
  }

  SPX_INLINE static auto put_first_half(Rows nodes) {
    return [=](auto group, auto* x) SPX_INLINE_LAMBDA { group.template put_all<8>(nodes, x); };
  }
};

} // namespace
} // namespace spxsign::simd
