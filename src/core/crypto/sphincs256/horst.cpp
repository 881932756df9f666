#include "core/crypto/sphincs256/horst.hpp"

#include "core/crypto/scheme/cursor.hpp"

#include <algorithm>

namespace spxsign::sphincs256 {

static_assert(horst_openings <= batch_size);

Numbers opened_leaves(ByteView digest) {
  Numbers leaves(horst_openings);
  for (std::size_t i = 0; i < horst_openings; ++i) {
    leaves[i] = digest[2 * i] | std::uint32_t{digest[2 * i + 1]} << 8;
  }
  return leaves;
}

void root_from_cut(const Hashes& hashes, ByteView cut_nodes, MutableBytes root) {
  const Batch nodes(2 * node_words, horst_cut_nodes);
  hashes.backend.moves.interleave(nodes.rows(), cut_nodes.data(), node_size, counting(0), node_words,
                                  horst_cut_nodes);
  MaskedTree(hashes, horst_cut).reduce(nodes.rows(), horst_cut_nodes);
  get_item(nodes.rows(), 0, root);
}

bool horst_root_from_signature(const Hashes& hashes, ByteView signature, ByteView digest, MutableBytes root) {
  const ByteView cut_nodes = take(signature, horst_cut_nodes * node_size);
  const Numbers opened = opened_leaves(digest);
  const Batch nodes(2 * node_words, horst_openings);
  hashes.backend.moves.interleave(nodes.rows(), signature.data(), opening_size, counting(0), node_words,
                                  horst_openings);
  hashes.plain_f(nodes.rows(), horst_openings);
  climb(MaskedTree(hashes, 0), nodes.rows(), opened, signature, horst_cut);

  // The authors' verifier goes on with a root of zeros after a mismatch, which lets a signer make one
  // signature that holds for every message. The paper says to stop.
  for (std::size_t i = 0; i < horst_openings; ++i) {
    std::array<std::uint8_t, node_size> reached{};
    get_item(nodes.rows(), i, reached);
    if (!std::ranges::equal(reached, field_at(cut_nodes, opened[i] >> horst_cut, node_size))) {
      return false;
    }
  }
  root_from_cut(hashes, cut_nodes, root);
  return true;
}

} // namespace spxsign::sphincs256
