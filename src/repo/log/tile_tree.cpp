#include "repo/log/tile_tree.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <algorithm>

namespace spxsign {
namespace {

constexpr std::string_view mend_log_hint = "the log was damaged or changed; its publisher must put the file "
                                           "back from a backup, or from another copy";

constexpr std::uint64_t bundles_ahead = 32;

/// The next few full bundles below `end`, each with its tile.
std::vector<std::string> full_files_from(std::uint64_t first, std::uint64_t end) {
  std::vector<std::string> paths;
  for (TileName name{0, first}; name.index < std::min(end, first + bundles_ahead); ++name.index) {
    paths.insert(paths.end(), {name.bundle_path(), name.path()});
  }
  return paths;
}

struct TileFile {
  std::string name;
  Buffer bytes;
  std::size_t width;
};

/// A log may delete a partial file once the full one exists, which starts with the same bytes.
TileFile read_tile_file(const LogSource& source, const TileName& name, std::string (TileName::*path)() const,
                        std::size_t limit) {
  for (const TileName& each : name.is_full() ? std::vector{name} : std::vector{name, name.full()}) {
    if (std::optional<Buffer> bytes = source.find((each.*path)(), limit)) {
      return {source.name((each.*path)()), std::move(*bytes), each.width};
    }
  }
  throw Error(Reason::unreadable, "is missing from the log",
              "the log's publisher must put it back, and upload tiles before the checkpoint")
      .about(source.name((name.*path)()));
}

Error not_under_root(const std::string& file) {
  return Error(Reason::altered, "does not match the log's checkpoint", std::string(mend_log_hint))
      .about(file);
}

} // namespace

TileTree::TileTree(LogSource source, Checkpoint head) : source_(std::move(source)), head_(std::move(head)) {
  std::vector<std::string> files;
  for (std::size_t level = 0; level < tile_levels(head_.size); ++level) {
    const TileName name = TileName::at_edge(head_.size, level);
    levels_.push_back({name.width == 0 ? Tile(std::vector<LogHash>()) : read_tile(name), std::nullopt});
    if (name.width > 0) {
      files.push_back(name.path());
    }
  }
  // Every hash of those tiles goes into the root.
  if (root_at(head_.size) != head_.root) {
    throw Error(Reason::altered,
                concat("the checkpoint does not match its last tiles (", join(files, ", "), ')'),
                std::string(mend_log_hint))
        .about(source_.name());
  }
}

LogHash TileTree::root_at(std::uint64_t size) { return log_root(size, subtrees()); }

std::vector<LogHash> TileTree::inclusion(std::uint64_t index) {
  return inclusion_path(index, head_.size, subtrees());
}

std::vector<LogHash> TileTree::consistency(std::uint64_t old_size) {
  return consistency_path(old_size, head_.size, subtrees());
}

std::vector<LogHash> TileTree::edge(std::size_t level) const {
  return level < levels_.size() ? levels_[level].edge.hashes() : std::vector<LogHash>();
}

std::vector<std::string> TileTree::bundle(std::uint64_t index) {
  const TileName name = TileName::in_log(head_.size, 0, index);
  if (name.width == 0) {
    return {};
  }
  const TileFile file = read_tile_file(source_, name, &TileName::bundle_path, bundle_limit);
  std::vector<std::string> entries =
      concerning(file.name, [&] { return decode_bundle(file.bytes, file.width); });
  entries.resize(std::min(entries.size(), name.width));
  const auto hash_of = [](const std::string& entry) { return log_leaf_hash(as_bytes(entry)); };
  if (!std::ranges::equal(entries, tile(0, index).hashes(), {}, hash_of)) {
    throw not_under_root(file.name);
  }
  return entries;
}

void TileTree::for_each_entry(std::uint64_t first, std::uint64_t end,
                              const std::function<void(std::uint64_t, const std::string&)>& visit) {
  std::vector<std::string> entries;
  for (std::uint64_t index = first; index < end; ++index) {
    if (index == first || index % (bundles_ahead * tile_width) == 0) {
      source_.read_ahead(full_files_from(index / tile_width, end / tile_width));
    }
    if (index == first || index % tile_width == 0) {
      entries.clear();
      entries = bundle(index / tile_width);
    }
    visit(index, entries.at(static_cast<std::size_t>(index % tile_width)));
  }
}

LogHash TileTree::subtree(std::size_t height, std::uint64_t index) {
  return tile(height / tile_height, index >> (tile_height - height % tile_height)).subtree(height, index);
}

FullSubtree TileTree::subtrees() {
  return [this](std::size_t height, std::uint64_t index) { return subtree(height, index); };
}

const Tile& TileTree::tile(std::size_t level, std::uint64_t index) {
  const TileName name = TileName::in_log(head_.size, level, index);
  Level& known = levels_.at(level);
  if (!name.is_full()) {
    return known.edge;
  }
  if (!known.recent || known.recent->first != index) {
    Tile read = read_tile(name);
    if (read.root() != subtree((level + 1) * tile_height, index)) {
      throw not_under_root(source_.name(name.path()));
    }
    known.recent.emplace(index, std::move(read));
  }
  return known.recent->second;
}

Tile TileTree::read_tile(const TileName& name) const {
  const TileFile file = read_tile_file(source_, name, &TileName::path, tile_limit);
  Tile read = concerning(file.name, [&] { return Tile::decode(file.bytes, file.width); });
  return file.width == name.width
             ? std::move(read)
             : Tile::decode(ByteView(file.bytes).first(name.width * sizeof(LogHash)), name.width);
}

} // namespace spxsign
