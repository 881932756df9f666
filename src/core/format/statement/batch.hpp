// One signature for many files: a Merkle tree of their statements (RFC 9162, section 2.1).
#pragma once

#include "core/format/statement/block.hpp"

namespace spxsign {

/// SHA-512 for the algorithms whose statements carry it, else SHA-256.
std::size_t batch_node_size(const Scheme& scheme);
std::size_t batch_path_nodes(std::uint64_t leaf, std::uint64_t leaves);

/// The root that a leaf's statement and path lead to.
Buffer batch_root_from(const Block& leaf);

class BatchTree {
public:
  /// At least one statement, all by one key and of kind deb, tar or file. They become the leaves, in order.
  explicit BatchTree(std::vector<Statement> statements);

  /// The statement to sign.
  [[nodiscard]] Statement root_statement(Time created) const;
  /// The complete signature of one file, given the signed root statement.
  [[nodiscard]] Block leaf_block(std::size_t leaf, std::shared_ptr<const Block> signed_root) const;

private:
  std::vector<Statement> leaves_;
  /// The nodes of each height, packed, from the leaves up to the root.
  std::vector<Buffer> levels_;
};

} // namespace spxsign
