#include "core/crypto/sphincs256/hashes.hpp"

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

} // namespace spxsign::sphincs256
