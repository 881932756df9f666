// Builds the tree of a batch, and from it each file's signature.
#pragma once

#include "core/format/statement/batch.hpp"

namespace spxsign {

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
