#include "core/crypto/gravity/pors_key.hpp"

#include "core/crypto/scheme/cursor.hpp"

#include <algorithm>

namespace spxsign::gravity {

namespace {

constexpr std::size_t pors_path_size = pors_height * node_size;

} // namespace

PorsKey::PorsKey(const Hashes& hashes, const Generator& generator, std::uint32_t layer,
                 const Selection& selection, MutableBytes signature)
    : FewTimeKey(hashes, {.height = pors_height, .leaf_cost = 4}), hashes_(hashes), generator_(generator),
      layer_(layer), selection_(selection), paths_(selection.positions.size() * pors_path_size) {
  const std::size_t opened = selection.positions.size();
  Numbers positions(opened);
  for (std::size_t i = 0; i < opened; ++i) {
    positions[i] = selection.positions[i];
    open(positions[i], field_at(MutableBytes(paths_), i, pors_path_size));
  }
  const Batch secrets(node_words, opened);
  generator_.values(secrets.rows(), layer_, selection.index, same(0), positions.from(0), opened);
  for (std::size_t i = 0; i < opened; ++i) {
    get_item(secrets.rows(), i, take(signature, node_size));
  }
  octopus_ = signature;
}

/// The specification takes the secrets themselves for leaves, so that the octopus would disclose unopened
/// ones. The designers' code hashes them first, and so does this.
void PorsKey::leaves(Rows nodes, std::uint32_t first, std::size_t count) const {
  generator_.values(nodes, layer_, selection_.index, same(0), counting(first), count);
  hashes_.unmasked.plain_f(nodes, count);
}

Buffer PorsKey::public_key() const {
  Buffer root = roots(); // This completes the paths.
  const std::vector<std::uint32_t>& opened = selection_.positions;
  MutableBytes octopus = octopus_;
  for (const auto& [height, position, needs_sibling] : selection_.joins) {
    if (needs_sibling) {
      // Any opened leaf below the node has the sibling on its path.
      const auto below = std::ranges::lower_bound(opened, position << height) - opened.begin();
      const ByteView path = field_at(ByteView(paths_), static_cast<std::size_t>(below), pors_path_size);
      std::ranges::copy(field_at(path, height, node_size), take(octopus, node_size).begin());
    }
  }
  return root;
}

} // namespace spxsign::gravity
