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

enum class Armor { no, yes };
/// With its evidence.
Buffer encode_signature(const Block& block, Armor armor = Armor::no);

/// `existing` with `block` added. It replaces what the same key said before, and what was signed about other
/// contents, each with its evidence. All else stays, blocks that are too new to read included. Throws if the
/// file is damaged.
Buffer append_signature(ByteView existing, const Block& block, Armor armor = Armor::no);

} // namespace spxsign
