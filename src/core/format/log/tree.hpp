// The root of a log and the paths through it (RFC 6962, section 2.1), wherever its hashes are kept.
#pragma once

#include "core/format/log/proof.hpp"

#include <functional>

namespace spxsign {

/// The hash over the 2^height entries from `index` * 2^height on, all of which exist. Height 0 is a leaf.
using FullSubtree = std::function<LogHash(std::size_t height, std::uint64_t index)>;

/// The root over the first `size` entries, of which there may be none.
LogHash log_root(std::uint64_t size, const FullSubtree& subtree);
/// For an index below `size`.
std::vector<LogHash> inclusion_path(std::uint64_t index, std::uint64_t size, const FullSubtree& subtree);
/// Shows a witness that the first `size` entries start with the first `old_size`, which is no greater.
std::vector<LogHash> consistency_path(std::uint64_t old_size, std::uint64_t size, const FullSubtree& subtree);

/// The root of a log that is read from its start, in a memory of one hash for each height.
class GrowingTree {
public:
  /// Tells `made` of the leaf, and of each full subtree that it completes.
  void add(const LogHash& leaf, const std::function<void(std::size_t height, const LogHash&)>& made = {});
  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] LogHash root() const;

private:
  std::uint64_t size_ = 0;
  /// For each bit that is set in the size: the last full subtree of that height.
  std::array<LogHash, 64> edge_;
};

} // namespace spxsign
