#include "core/crypto/tree/merkle.hpp"

#include "core/crypto/scheme/cursor.hpp"

namespace spxsign {

namespace {

/// `numbers` must have room for the padding that kernels read after the last item.
void climb_in_place(const TreeHash& hash, Rows pairs, std::span<std::uint32_t> numbers, ByteView paths,
                    unsigned height) {
  const std::size_t count = numbers.size();
  const std::size_t words = hash.node_words();
  const std::size_t field_size = paths.size() / count;
  const PerItem number = {0, numbers.data()};
  ByteView siblings = paths.first(field_size).last(height * hash.node_size);
  for (unsigned below = 0; below < height; ++below) {
    hash.backend.moves.interleave(from_word(pairs, words), take(siblings, hash.node_size).data(), field_size,
                                  counting(0), words, count);
    hash.backend.moves.swap_if_odd(pairs, number, words, count);
    for (std::uint32_t& parent : numbers) {
      parent /= 2;
    }
    hash.parents(pairs, pairs, below + 1, number, count);
  }
}

} // namespace

void climb(const TreeHash& hash, Rows pairs, Numbers numbers, ByteView paths, unsigned height) {
  climb_in_place(hash, pairs, {&numbers[0], numbers.size()}, paths, height);
}

void climb(const TreeHash& hash, MutableBytes node, std::uint32_t leaf, ByteView path) {
  std::array<std::uint32_t, 2 * max_node_words + simd::max_lanes> memory{};
  std::array<std::uint32_t, 1 + simd::max_lanes> number = {leaf};
  const Rows pair = {memory.data(), 1};
  put_item(pair, 0, node);
  climb_in_place(hash, pair, std::span(number).first(1), path,
                 static_cast<unsigned>(path.size() / hash.node_size));
  get_item(pair, 0, node);
}

} // namespace spxsign
