#include "core/format/statement/batch_tree.hpp"

#include <stdexcept>

namespace spxsign {

BatchTree::BatchTree(std::vector<Statement> statements) : leaves_(std::move(statements)), levels_(1) {
  const Statement& first = leaves_.at(0);
  for (std::size_t i = 0; i < leaves_.size(); ++i) {
    Statement& leaf = leaves_[i];
    if (!is_file_kind(leaf.kind) || leaf.key != first.key) {
      throw std::logic_error("a batch holds only one key's statements about files");
    }
    leaf.leaf = i;
    leaf.leaves = leaves_.size();
    append(levels_[0], batch_hash(*first.scheme, {leaf_prefix, as_bytes(leaf.text())}));
  }
  const std::size_t size = batch_node_size(*first.scheme);
  while (levels_.back().size() > size) {
    Buffer parents;
    ByteView rest = levels_.back();
    for (; rest.size() >= 2 * size; rest = rest.subspan(2 * size)) {
      append(parents, batch_hash(*first.scheme, {parent_prefix, rest.first(2 * size)}));
    }
    append(parents, rest);
    levels_.push_back(std::move(parents));
  }
}

Statement BatchTree::root_statement(Time created) const {
  return {.scheme = leaves_[0].scheme,
          .key = leaves_[0].key,
          .kind = Kind::batch,
          .leaves = leaves_.size(),
          .root = levels_.back(),
          .created = created};
}

Block BatchTree::leaf_block(std::size_t leaf, std::shared_ptr<const Block> signed_root) const {
  Block block{leaves_.at(leaf), leaves_[leaf].text(), {}, std::move(signed_root)};
  const std::size_t size = batch_node_size(*block.statement.scheme);
  climb_batch(leaf, leaves_.size(), [&](std::size_t height, std::uint64_t sibling) {
    append(block.proof, ByteView(levels_[height]).subspan(static_cast<std::size_t>(sibling) * size, size));
  });
  return block;
}

} // namespace spxsign
