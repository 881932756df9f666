// The files that a log gains with new entries. Only its last tiles are read, however long it is.
#pragma once

#include "repo/log/tile_tree.hpp"

#include <map>

namespace spxsign {

class LogGrowth {
public:
  /// Checks the last bundle too, since the new entries continue it. Writes nothing.
  LogGrowth(TileTree& tree, const std::vector<std::string>& entries);

  [[nodiscard]] const Checkpoint& head() const { return head_; }

  /// Throws Reason::altered if one of the files is in `folder` already with other contents. Servers and
  /// caches keep tiles for ever, so none may change.
  void require_no_change_in(const std::string& folder) const;
  /// They are on the disk when this returns. `again` says that a run which was killed has been at it before.
  void write_to(const std::string& folder, bool again) const;

private:
  /// Returns the roots of the tiles that are now full.
  std::vector<LogHash> add_tiles(std::size_t level, std::uint64_t first, std::span<const LogHash> hashes,
                                 std::vector<Tile>& edges);

  Checkpoint head_;
  std::map<std::string, Buffer> files_;
};

/// Whether the folder has a bundle, or a tile of level 0, for more than `size` entries.
bool has_tiles_beyond(const std::string& folder, std::uint64_t size);

/// Removes the partial files whose full ones came while the log grew between these sizes.
void remove_outgrown_tiles(const std::string& folder, std::uint64_t old_size, std::uint64_t size);

} // namespace spxsign
