#include "core/format/statement/batch.hpp"

#include <stdexcept>

namespace spxsign {
namespace {

constexpr std::array<std::uint8_t, 1> leaf_prefix{0};
constexpr std::array<std::uint8_t, 1> parent_prefix{1};

Buffer batch_hash(const Scheme& scheme, std::initializer_list<ByteView> parts) {
  const auto digest = [&](auto hash) {
    for (const ByteView part : parts) {
      hash.update(part);
    }
    return to_buffer(hash.finish().bytes);
  };
  return scheme.needs_sha512 ? digest(Sha512()) : digest(Sha256());
}

/// Calls `visit(height, sibling)` on the way from a leaf to the root. The last node of an odd level has no
/// sibling and moves up as it is, which gives the RFC's tree.
template <class Visit> void climb_batch(std::uint64_t index, std::uint64_t width, Visit&& visit) {
  for (std::size_t height = 0; width > 1; ++height, index /= 2, width = width / 2 + width % 2) {
    if ((index ^ 1) < width) {
      visit(height, index ^ 1);
    }
  }
}

} // namespace

std::size_t batch_node_size(const Scheme& scheme) {
  return scheme.needs_sha512 ? sizeof(Sha512Digest) : sizeof(Sha256Digest);
}

std::size_t batch_path_nodes(std::uint64_t leaf, std::uint64_t leaves) {
  std::size_t count = 0;
  climb_batch(leaf, leaves, [&](std::size_t, std::uint64_t) { ++count; });
  return count;
}

Buffer batch_root_from(const Block& leaf) {
  const Scheme& scheme = *leaf.statement.scheme;
  const std::size_t size = batch_node_size(scheme);
  Buffer node = batch_hash(scheme, {leaf_prefix, as_bytes(leaf.text)});
  ByteView path = leaf.proof;
  climb_batch(*leaf.statement.leaf, leaf.statement.leaves, [&](std::size_t, std::uint64_t sibling) {
    const ByteView other = path.first(size);
    node = sibling % 2 == 0 ? batch_hash(scheme, {parent_prefix, other, node})
                            : batch_hash(scheme, {parent_prefix, node, other});
    path = path.subspan(size);
  });
  return node;
}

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
