#include "core/format/log/tree.hpp"

#include "core/format/statement/batch.hpp"

#include <algorithm>
#include <bit>

namespace spxsign {
namespace {

/// The hash over `count` entries from `begin` on, which is a multiple of a power of two that is no less.
LogHash range_hash(std::uint64_t begin, std::uint64_t count, const FullSubtree& subtree) {
  const std::uint64_t left = std::bit_floor(count);
  const LogHash hash = subtree(static_cast<std::size_t>(std::countr_zero(left)), begin / left);
  return left == count ? hash : log_parent_hash(hash, range_hash(begin + left, count - left, subtree));
}

/// Adds the siblings on the way to the root from the node at that height and index.
void add_siblings(std::vector<LogHash>& path, std::size_t height, std::uint64_t index, std::uint64_t size,
                  const FullSubtree& subtree) {
  climb_batch(index, ((size - 1) >> height) + 1, [&](std::size_t above, std::uint64_t sibling) {
    const std::uint64_t width = std::uint64_t{1} << (height + above);
    path.push_back(range_hash(sibling * width, std::min(width, size - sibling * width), subtree));
  });
}

} // namespace

LogHash log_root(std::uint64_t size, const FullSubtree& subtree) {
  return size == 0 ? Sha256::of({}) : range_hash(0, size, subtree);
}

std::vector<LogHash> inclusion_path(std::uint64_t index, std::uint64_t size, const FullSubtree& subtree) {
  std::vector<LogHash> path;
  add_siblings(path, 0, index, size, subtree);
  return path;
}

std::vector<LogHash> consistency_path(std::uint64_t old_size, std::uint64_t size,
                                      const FullSubtree& subtree) {
  std::vector<LogHash> path;
  if (old_size == 0 || old_size == size) {
    return path;
  }
  // It is the last full subtree of the old tree, and that subtree's path in the new one. The witness knows
  // the subtree already if it is the whole old tree.
  const auto height = static_cast<std::size_t>(std::countr_zero(old_size));
  const std::uint64_t index = (old_size >> height) - 1;
  if (index > 0) {
    path.push_back(subtree(height, index));
  }
  add_siblings(path, height, index, size, subtree);
  return path;
}

void GrowingTree::add(const LogHash& leaf, const std::function<void(std::size_t, const LogHash&)>& made) {
  LogHash node = leaf;
  for (std::size_t height = 0;; ++height) {
    if (made) {
      made(height, node);
    }
    if ((size_ >> height) % 2 == 0) {
      edge_.at(height) = node;
      break;
    }
    node = log_parent_hash(edge_.at(height), node);
  }
  ++size_;
}

LogHash GrowingTree::root() const {
  return log_root(size_, [&](std::size_t height, std::uint64_t) { return edge_.at(height); });
}

} // namespace spxsign
