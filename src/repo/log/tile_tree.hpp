// A log as one checkpoint has it. Whatever is read is checked against that checkpoint's root before it is
// used, so the files may come from anyone.
#pragma once

#include "core/format/log/tree.hpp"
#include "repo/log/source.hpp"
#include "repo/log/tiles.hpp"

namespace spxsign {

/// It keeps at most two tiles of each level. Its functions throw Reason::altered for a file that does not
/// lead to the root, Reason::garbled for one that cannot be parsed, and Reason::unreadable. For one thread at
/// a time.
class TileTree {
public:
  /// Reads the last tile of each level. Who signed `head` is the caller's concern.
  TileTree(LogSource source, Checkpoint head);

  [[nodiscard]] const Checkpoint& head() const { return head_; }

  // Each size and index must lie within the log.
  LogHash leaf(std::uint64_t index) { return subtree(0, index); }
  /// The root that the log had at that size, if it has only ever grown.
  LogHash root_at(std::uint64_t size);
  std::vector<LogHash> inclusion(std::uint64_t index);
  std::vector<LogHash> consistency(std::uint64_t old_size);

  /// The hashes that the last tile of a level has so far. None above the top level.
  [[nodiscard]] std::vector<LogHash> edge(std::size_t level) const;
  /// The entries from 256 * `index` on: 256 of them, or as many as there are.
  std::vector<std::string> bundle(std::uint64_t index);
  /// Visits the entries from `first` up to, and without, `end`. Visiting all of them checks every file.
  void for_each_entry(std::uint64_t first, std::uint64_t end,
                      const std::function<void(std::uint64_t index, const std::string& entry)>& visit);

private:
  struct Level {
    Tile edge;
    /// The full tile that was needed last, and its index.
    std::optional<std::pair<std::uint64_t, Tile>> recent;
  };

  LogHash subtree(std::size_t height, std::uint64_t index);
  FullSubtree subtrees();
  const Tile& tile(std::size_t level, std::uint64_t index);
  [[nodiscard]] Tile read_tile(const TileName& name) const;

  LogSource source_;
  Checkpoint head_;
  std::vector<Level> levels_;
};

} // namespace spxsign
