#include "core/crypto/sphincs256/hashes.hpp"

#include "core/crypto/hash/blake.hpp"

namespace spxsign::sphincs256 {

Hashes::Hashes(const simd::Backend& kernels, const simd::MaskedHash& functions, ByteView masks)
    : backend(kernels), functions_(functions) {
  load_words<std::endian::little, std::uint32_t>(masks, masks_);
}

void Hashes::advance(Rows nodes, unsigned position, unsigned steps, std::size_t count) const {
  functions_.chain(nodes, &masks_[position * node_words], steps, count);
}

void Hashes::plain_f(Rows nodes, std::size_t count) const {
  static constexpr std::array<std::uint32_t, node_words> no_mask{};
  functions_.chain(nodes, no_mask.data(), 1, count);
}

void Hashes::parents(Rows nodes, Rows pairs, unsigned mask_pair, std::size_t count) const {
  functions_.parents(nodes, pairs, &masks_[2 * node_words * mask_pair], count);
}

void MaskedTree::reduce(Rows nodes, std::size_t count) const {
  for (unsigned height = 1; count > 1; ++height, count = (count + 1) / 2) {
    backend.moves.pair_up(nodes, nodes, node_words(), count / 2);
    parents(nodes, nodes, height, {}, count / 2);
    if (count % 2 == 1) {
      copy_item(from_item(nodes, count / 2), from_item(nodes, count - 1), node_words());
    }
  }
}

Seed derive_seed(const simd::Backend& backend, ByteView sk1, KeyAddress address) {
  constexpr unsigned tree_shift = 4;
  constexpr unsigned leaf_shift = 64 - tree_height;
  std::array<std::uint8_t, 8> packed{};
  store_word<std::endian::little>(
      address.layer | address.tree << tree_shift | std::uint64_t{address.leaf} << leaf_shift, packed);
  Blake256 hash(backend);
  hash.update(sk1);
  hash.update(packed);
  Seed seed;
  hash.finish(*seed);
  return seed;
}

} // namespace spxsign::sphincs256
