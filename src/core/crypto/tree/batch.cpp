#include "core/crypto/tree/batch.hpp"

#include "core/base/secret.hpp"

#include <algorithm>
#include <numeric>

namespace spxsign {

namespace {

constexpr std::size_t line_words = simd::max_lanes;
constexpr std::size_t line_size = line_words * sizeof(std::uint32_t);

/// A row takes whole cache lines, except in a batch of one item, whose words stay side by side. A kernel's
/// wider stores then reach into the next rows, which is harmless, since it writes back what it found there.
std::size_t stride_for(std::size_t items) {
  return items == 1 ? 1 : (items + line_words - 1) / line_words * line_words;
}

} // namespace

// Two more cache lines are allocated than the rows need: one to align the start, and one as padding after the
// last row.
Batch::Batch(std::size_t words, std::size_t items)
    : stride_(stride_for(items)), memory_(words * stride_ + 2 * line_words) {
  const std::size_t past_line = reinterpret_cast<std::uintptr_t>(memory_.data()) % line_size;
  aligned_ = memory_.data() + (line_size - past_line) % line_size / sizeof(std::uint32_t);
}

Batch::~Batch() { wipe(memory_.data(), memory_.size() * sizeof(std::uint32_t)); }

void copy_items(Rows to, Rows from, std::size_t words, std::size_t count) {
  for (std::size_t i = 0; i < words; ++i) {
    std::copy_n(from_word(from, i).words, count, from_word(to, i).words);
  }
}

void fill_items(Rows rows, ByteView bytes, std::size_t count) {
  for (std::size_t i = 0; i < bytes.size() / 4; ++i) {
    std::fill_n(from_word(rows, i).words, count, load_word<std::endian::little, std::uint32_t>(bytes, i));
  }
}

PerItem counting(std::size_t first) {
  static constexpr auto offsets = [] {
    std::array<std::uint32_t, max_counted + simd::max_lanes> numbers{};
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
  }();
  return {static_cast<std::uint32_t>(first), offsets.data()};
}

} // namespace spxsign
