// A .spxsig file: blocks one after another, bare or in armor.
#pragma once

#include "core/format/statement/block.hpp"

namespace spxsign {

inline constexpr std::string_view signature_suffix = ".spxsig";
inline constexpr std::size_t signature_file_limit = 2 * mib;
/// A leaf and its batch statement count as one.
inline constexpr std::size_t most_blocks = 16;

struct Signatures {
  std::vector<Block> blocks;
  /// What is wrong with the rest of the file. A bad block is no veto against a good one.
  std::vector<Error> problems;

  /// Whether the contents must be hashed with SHA-512 too, to be compared with these.
  [[nodiscard]] bool need_sha512() const;
};

/// Has at least one block or one problem. Throws only for a limit.
Signatures decode_signatures(ByteView bytes);

/// Where in a file a block stands with its evidence, or an armor with further places inside.
struct BlockPlace {
  std::size_t begin = 0;
  std::size_t end = 0;
  /// Its number among the blocks. Nothing for an armor.
  std::optional<std::size_t> block;
  Buffer unarmored;
  std::vector<BlockPlace> inside;
};

/// For those who rewrite a file. It may find neither a block nor a problem.
std::pair<Signatures, std::vector<BlockPlace>> scan_signatures(std::string_view text);

} // namespace spxsign
