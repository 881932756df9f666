// The static files of a log (c2sp.org/tlog-tiles): tiles of hashes, and bundles of entries.
#pragma once

#include "core/format/log/proof.hpp"

namespace spxsign {

inline constexpr std::size_t tile_height = 8;
inline constexpr std::size_t tile_width = std::size_t{1} << tile_height;
inline constexpr std::size_t tile_limit = tile_width * sizeof(LogHash);
/// A bundle gives each entry's length in two bytes.
inline constexpr std::size_t log_entry_limit = 65'535;
inline constexpr std::size_t bundle_limit = tile_width * (2 + log_entry_limit);
inline constexpr std::string_view checkpoint_name = "checkpoint";

/// Level 0 holds the hashes of entries, and each level above it the roots of the full tiles below.
struct TileName {
  /// As wide as it is in a log of `size` entries.
  static TileName in_log(std::uint64_t size, std::size_t level, std::uint64_t index);
  /// The first of its level that is not full. Its width may be 0, and then it is no file.
  static TileName at_edge(std::uint64_t size, std::size_t level);

  [[nodiscard]] bool is_full() const { return width == tile_width; }
  [[nodiscard]] TileName full() const { return {level, index, tile_width}; }
  /// Such as "tile/0/x001/234.p/56".
  [[nodiscard]] std::string path() const;
  /// Of the entries that a tile of level 0 has the hashes of.
  [[nodiscard]] std::string bundle_path() const;

  std::size_t level = 0;
  std::uint64_t index = 0;
  std::size_t width = tile_width;
};

/// How many levels of tiles a log of `size` entries has.
std::size_t tile_levels(std::uint64_t size);

/// The hashes of one tile, with every full subtree over them.
class Tile {
public:
  explicit Tile(std::vector<LogHash> hashes);
  /// Throws Reason::garbled unless there are exactly `width` hashes.
  static Tile decode(ByteView bytes, std::size_t width);
  [[nodiscard]] Buffer bytes() const;

  [[nodiscard]] const std::vector<LogHash>& hashes() const { return rows_.front(); }
  /// The subtree of that height in the log, which must lie within this tile. `index` counts through the log.
  [[nodiscard]] const LogHash& subtree(std::size_t height, std::uint64_t index) const;
  /// Of a full tile.
  [[nodiscard]] const LogHash& root() const { return rows_.at(tile_height).front(); }

private:
  /// The hashes, then their parents, and so on.
  std::vector<std::vector<LogHash>> rows_;
};

/// Throws Reason::limit for an entry that is too long.
Buffer encode_bundle(std::span<const std::string> entries);
/// Throws Reason::garbled if it is cut short, or has more than `most` entries.
std::vector<std::string> decode_bundle(ByteView bytes, std::size_t most);

} // namespace spxsign
