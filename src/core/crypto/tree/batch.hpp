// Memory for nodes in the interleaved form that kernels work on.
#pragma once

#include "core/base/bytes.hpp"
#include "core/crypto/hash/words.hpp"
#include "simd/kernels.hpp"

#include <memory>

namespace spxsign {

using simd::PerItem;
using simd::Rows;

/// How many nodes the builder of a tree asks for at once.
inline constexpr std::size_t batch_size = 32;

inline constexpr std::size_t max_node_words = 8;

/// Memory for `items` nodes of `words` words each, laid out as `Rows`. It starts as zeros and is wiped at the
/// end.
class Batch {
public:
  Batch(std::size_t words, std::size_t items);
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;
  ~Batch();

  /// The part of the batch that starts at this word of this item.
  [[nodiscard]] Rows rows(std::size_t word = 0, std::size_t item = 0) const {
    return {aligned_ + word * stride_ + item, stride_};
  }

private:
  std::size_t stride_;
  std::vector<std::uint32_t> memory_;
  std::uint32_t* aligned_;
};

inline Rows from_word(Rows rows, std::size_t word) { return {rows.words + word * rows.stride, rows.stride}; }
inline Rows from_item(Rows rows, std::size_t item) { return {rows.words + item, rows.stride}; }

/// Calls `move(i)` for each word; their number must be even. A verification moves thousands of nodes, so the
/// speed of this loop matters.
template <class Move> [[gnu::always_inline]] inline void for_each_word(std::size_t words, const Move& move) {
#pragma GCC unroll 4
  for (std::size_t i = 0; i < words; i += 2) {
    move(i);
    move(i + 1);
  }
}

inline void put_item(Rows rows, std::size_t item, ByteView bytes) {
  for_each_word(bytes.size() / 4, [&](std::size_t i) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes.data() + 4 * i, 4);
    rows.words[i * rows.stride + item] = in_order<std::endian::little>(word);
  });
}

inline void get_item(Rows rows, std::size_t item, MutableBytes bytes) {
  for_each_word(bytes.size() / 4, [&](std::size_t i) {
    const std::uint32_t word = in_order<std::endian::little>(rows.words[i * rows.stride + item]);
    std::memcpy(bytes.data() + 4 * i, &word, 4);
  });
}

/// Copies the first item.
inline void copy_item(Rows to, Rows from, std::size_t words) {
  for_each_word(words, [&](std::size_t i) { to.words[i * to.stride] = from.words[i * from.stride]; });
}

/// Copies the first `count` items.
void copy_items(Rows to, Rows from, std::size_t words, std::size_t count);

/// Makes `count` items equal to `bytes`.
void fill_items(Rows rows, ByteView bytes, std::size_t count);

inline PerItem same(std::size_t number) { return {static_cast<std::uint32_t>(number), nullptr}; }

inline constexpr std::size_t max_counted = 256;

/// Gives the items the numbers first, first + 1, and so on. There may be up to `max_counted` of them.
PerItem counting(std::size_t first);

/// A freely chosen number for each item, followed by the padding that kernels may read.
class Numbers {
public:
  explicit Numbers(std::size_t count) : numbers_(count + simd::max_lanes) {}

  std::uint32_t& operator[](std::size_t item) { return numbers_[item]; }
  std::uint32_t operator[](std::size_t item) const { return numbers_[item]; }
  [[nodiscard]] std::size_t size() const { return numbers_.size() - simd::max_lanes; }
  [[nodiscard]] PerItem from(std::size_t item) const { return {0, numbers_.data() + item}; }

private:
  std::vector<std::uint32_t> numbers_;
};

} // namespace spxsign
