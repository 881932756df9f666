// Words as bytes, in either order, on a machine of either order.
#pragma once

#include "core/base/bytes.hpp"

#include <bit>
#include <concepts>
#include <cstring>

namespace spxsign {

/// Turns the machine's order into `Order`, or back.
template <std::endian Order, std::unsigned_integral Word> Word in_order(Word word) {
  static_assert(sizeof(Word) == 4 || sizeof(Word) == 8);
  if constexpr (Order == std::endian::native) {
    return word;
  } else if constexpr (sizeof(Word) == 4) {
    return __builtin_bswap32(word);
  } else {
    return __builtin_bswap64(word);
  }
}

/// Word number `index` of `bytes`.
template <std::endian Order, std::unsigned_integral Word>
Word load_word(ByteView bytes, std::size_t index = 0) {
  Word word = 0;
  std::memcpy(&word, bytes.subspan(index * sizeof(Word), sizeof(Word)).data(), sizeof(Word));
  return in_order<Order>(word);
}

template <std::endian Order, std::unsigned_integral Word>
void store_word(Word word, MutableBytes bytes, std::size_t index = 0) {
  word = in_order<Order>(word);
  std::memcpy(bytes.subspan(index * sizeof(Word), sizeof(Word)).data(), &word, sizeof(Word));
}

/// As many words as `bytes` holds.
template <std::endian Order, std::unsigned_integral Word>
void load_words(ByteView bytes, std::span<Word> words) {
  for (std::size_t i = 0; i < bytes.size() / sizeof(Word); ++i) {
    words[i] = load_word<Order, Word>(bytes, i);
  }
}

template <std::endian Order, std::unsigned_integral Word>
void store_words(std::span<const Word> words, MutableBytes bytes) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    store_word<Order>(words[i], bytes, i);
  }
}

} // namespace spxsign
