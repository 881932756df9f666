// Writes signatures, and changes a file of them without losing what else it holds.
#pragma once

#include "core/format/statement/signature_file.hpp"

namespace spxsign {

enum class Armor { no, yes };

/// With its evidence.
Buffer encode_signature(const Block& block, Armor armor = Armor::no);

/// `existing` with `block` added. It replaces what the same key said before, and what was signed about other
/// contents, each with its evidence. All else stays, blocks that are too new to read included. Throws if the
/// file is damaged.
Buffer append_signature(ByteView existing, const Block& block, Armor armor = Armor::no);

/// `existing` with the evidence of `model` after each block of the same statement. All else stays as it is.
/// Throws Reason::changed if there is no such block.
Buffer replace_evidence(ByteView existing, const Block& model);

/// As a last field of a text document.
void write_signature(FieldWriter& fields, const Block& block);

} // namespace spxsign
