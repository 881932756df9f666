#include "repo/log/growth.hpp"

#include "core/base/text.hpp"
#include "repo/os/file/bulk_output.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/temporary.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

namespace spxsign {
namespace {

constexpr std::string_view partial_folder_suffix = ".p";

/// Calls `visit(number, part)` for each tile's worth of `items`, the last of which may be partial.
template <class Item, class Visit> void for_each_tile_of(std::span<const Item> items, Visit&& visit) {
  for (std::size_t first = 0; first < items.size(); first += tile_width) {
    visit(first / tile_width, items.subspan(first, std::min(tile_width, items.size() - first)));
  }
}

} // namespace

LogGrowth::LogGrowth(TileTree& tree, const std::vector<std::string>& entries) : head_(tree.head()) {
  const std::uint64_t old_size = head_.size;
  head_.size += entries.size();

  std::vector<std::string> bundled = tree.bundle(old_size / tile_width);
  bundled.insert(bundled.end(), entries.begin(), entries.end());
  for_each_tile_of<std::string>(bundled, [&](std::size_t number, std::span<const std::string> part) {
    files_[TileName{0, old_size / tile_width + number, part.size()}.bundle_path()] = encode_bundle(part);
  });

  std::vector<LogHash> added(entries.size());
  std::ranges::transform(entries, added.begin(),
                         [](const std::string& entry) { return log_leaf_hash(as_bytes(entry)); });
  std::vector<Tile> edges;
  for (std::size_t level = 0; level < tile_levels(head_.size); ++level) {
    std::vector<LogHash> hashes = tree.edge(level);
    hashes.insert(hashes.end(), added.begin(), added.end());
    if (added.empty()) {
      edges.emplace_back(std::move(hashes));
    } else {
      added = add_tiles(level, TileName::at_edge(old_size, level).index, hashes, edges);
    }
  }
  head_.root = log_root(head_.size, [&](std::size_t height, std::uint64_t index) {
    return edges.at(height / tile_height).subtree(height, index);
  });
}

std::vector<LogHash> LogGrowth::add_tiles(std::size_t level, std::uint64_t first,
                                          std::span<const LogHash> hashes, std::vector<Tile>& edges) {
  std::vector<LogHash> roots;
  edges.emplace_back(std::vector<LogHash>());
  for_each_tile_of(hashes, [&](std::size_t number, std::span<const LogHash> part) {
    const TileName name{level, first + number, part.size()};
    Tile tile({part.begin(), part.end()});
    files_[name.path()] = tile.bytes();
    if (name.is_full()) {
      roots.push_back(tile.root());
    } else {
      edges.back() = std::move(tile);
    }
  });
  return roots;
}

void LogGrowth::require_no_change_in(const std::string& folder) const {
  for (const auto& [name, bytes] : files_) {
    const std::string path = join_path(folder, name);
    if (exists(path) && InputFile::regular(path).read_all(bundle_limit, "a file of a log") != bytes) {
      throw Error(Reason::altered, "is there already, with other contents than the log would now give it",
                  "restore the log's whole folder from its newest copy; see 'Alarms' in spxsign-log(1)")
          .about(path);
    }
  }
}

void LogGrowth::write_to(const std::string& folder, bool again) const {
  std::vector<std::string> paths;
  std::vector<const Buffer*> contents;
  std::set<std::string> subfolders;
  for (const auto& [name, bytes] : files_) {
    paths.push_back(join_path(folder, name));
    contents.push_back(&bytes);
    for (std::string above = name; above != ".";) {
      above = directory_of(above);
      subfolders.insert(above);
    }
  }
  for (const std::string& name : subfolders) {
    const std::string subfolder = join_path(folder, name);
    make_directories(subfolder, Access::everyone);
    if (again) {
      clear_leftovers(subfolder);
      sync_directory(subfolder);
    }
  }
  for (const std::optional<Error>& failure :
       write_files(paths, 1, [&](std::size_t i) { return *contents[i]; }, {.access = Access::everyone})) {
    if (failure) {
      throw Error(*failure);
    }
  }
}

bool has_tiles_beyond(const std::string& folder, std::uint64_t size) {
  const TileName edge = TileName::at_edge(size, 0);
  return std::ranges::any_of(
      std::array{edge.full().path(), edge.full().bundle_path()}, [&](const auto& name) {
        const std::string full = join_path(folder, name);
        return exists(full) || std::ranges::any_of(list_directory(concat(full, partial_folder_suffix)),
                                                   [&](const std::string& width) {
                                                     return parse_number(width) > edge.width;
                                                   });
      });
}

void remove_outgrown_tiles(const std::string& folder, std::uint64_t old_size, std::uint64_t size) {
  const auto remove_partial = [&](const std::string& name) {
    std::error_code ignored; // What stays only takes room.
    std::filesystem::remove_all(concat(join_path(folder, name), partial_folder_suffix), ignored);
  };
  for (std::size_t level = 0; level < tile_levels(size); ++level) {
    const std::uint64_t end = TileName::at_edge(size, level).index;
    for (TileName name = TileName::at_edge(old_size, level).full(); name.index < end; ++name.index) {
      remove_partial(name.path());
      if (level == 0) {
        remove_partial(name.bundle_path());
      }
    }
  }
}

} // namespace spxsign
