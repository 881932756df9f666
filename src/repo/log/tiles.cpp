#include "repo/log/tiles.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <algorithm>
#include <bit>

namespace spxsign {
namespace {

/// Groups of three digits, all but the last after an x.
std::string tile_path(std::string_view level, const TileName& name) {
  const auto group = [](std::uint64_t number) { return std::to_string(1000 + number % 1000).substr(1); };
  std::string path = group(name.index);
  for (std::uint64_t rest = name.index / 1000; rest > 0; rest /= 1000) {
    path.insert(0, concat('x', group(rest), '/'));
  }
  return concat("tile/", level, '/', path, name.is_full() ? "" : concat(".p/", name.width));
}

Error garbled_tile(std::string_view noun, std::string_view detail) {
  return {Reason::garbled, concat("is damaged as ", noun, ": ", detail),
          "the log's publisher must put it back from a backup, or from another copy of the log"};
}

} // namespace

TileName TileName::in_log(std::uint64_t size, std::size_t level, std::uint64_t index) {
  const TileName edge = at_edge(size, level);
  return index < edge.index ? TileName{level, index} : edge;
}

TileName TileName::at_edge(std::uint64_t size, std::size_t level) {
  const std::uint64_t hashes = size >> (level * tile_height);
  return {level, hashes / tile_width, static_cast<std::size_t>(hashes % tile_width)};
}

std::string TileName::path() const { return tile_path(std::to_string(level), *this); }

std::string TileName::bundle_path() const { return tile_path("entries", *this); }

std::size_t tile_levels(std::uint64_t size) {
  return (static_cast<std::size_t>(std::bit_width(size)) + tile_height - 1) / tile_height;
}

Tile::Tile(std::vector<LogHash> hashes) : rows_{std::move(hashes)} {
  while (rows_.back().size() > 1) {
    std::vector<LogHash> parents(rows_.back().size() / 2);
    for (std::size_t i = 0; i < parents.size(); ++i) {
      parents[i] = log_parent_hash(rows_.back()[2 * i], rows_.back()[2 * i + 1]);
    }
    rows_.push_back(std::move(parents));
  }
}

Tile Tile::decode(ByteView bytes, std::size_t width) {
  if (bytes.size() != width * sizeof(LogHash)) {
    throw garbled_tile("a tile", concat("it has ", bytes.size(), " bytes, not ", width * sizeof(LogHash)));
  }
  std::vector<LogHash> hashes(width);
  for (std::size_t i = 0; i < width; ++i) {
    std::ranges::copy(bytes.subspan(i * sizeof(LogHash), sizeof(LogHash)), hashes[i].bytes.begin());
  }
  return Tile(std::move(hashes));
}

Buffer Tile::bytes() const {
  Buffer all;
  for (const LogHash& hash : hashes()) {
    append(all, hash.bytes);
  }
  return all;
}

const LogHash& Tile::subtree(std::size_t height, std::uint64_t index) const {
  const std::size_t row = height % tile_height;
  return rows_.at(row).at(static_cast<std::size_t>(index % (tile_width >> row)));
}

Buffer encode_bundle(std::span<const std::string> entries) {
  Buffer bytes;
  for (const std::string& entry : entries) {
    if (entry.size() > log_entry_limit) {
      throw Error(
          Reason::limit,
          concat("a statement exceeds the limit of ", log_entry_limit, " bytes for an entry of a log"),
          "sign with a shorter comment");
    }
    bytes.push_back(static_cast<std::uint8_t>(entry.size() >> 8));
    bytes.push_back(static_cast<std::uint8_t>(entry.size()));
    append(bytes, as_bytes(entry));
  }
  return bytes;
}

std::vector<std::string> decode_bundle(ByteView bytes, std::size_t most) {
  const auto take = [&](std::size_t count) {
    if (bytes.size() < count) {
      throw garbled_tile("a bundle of entries", "it is cut short");
    }
    const ByteView taken = bytes.first(count);
    bytes = bytes.subspan(count);
    return taken;
  };
  std::vector<std::string> entries;
  while (!bytes.empty()) {
    if (entries.size() == most) {
      throw garbled_tile("a bundle of entries", concat("it has more than ", most));
    }
    const ByteView length = take(2);
    entries.emplace_back(as_text(take(std::size_t{length[0]} << 8 | length[1])));
  }
  return entries;
}

} // namespace spxsign
