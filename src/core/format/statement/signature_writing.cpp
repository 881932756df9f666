#include "core/format/statement/signature_writing.hpp"

#include "core/base/text.hpp"
#include "core/format/document/identify.hpp"

#include <algorithm>

namespace spxsign {

namespace {

std::string in_armor(std::string_view bare) {
  return concat(armor_begin, '\n', fold_base64(as_bytes(bare), ""), armor_end, '\n');
}

/// What is to stand in place of a block and its evidence; nothing to leave them as they are.
using Replacer = std::function<std::optional<std::string>(const Block&, bool inside_armor)>;

/// `text` with the blocks at `places` replaced. Nothing if none is.
std::optional<std::string> replaced(std::string_view text, const std::vector<BlockPlace>& places,
                                    const std::vector<Block>& blocks, const Replacer& replace,
                                    bool inside_armor) {
  std::optional<std::string> result;
  std::size_t done = 0;
  for (const BlockPlace& place : places) {
    std::optional<std::string> replacement =
        place.block ? replace(blocks[*place.block], inside_armor)
                    : replaced(as_text(place.unarmored), place.inside, blocks, replace, true);
    if (!replacement) {
      continue;
    }
    // Armor starts with a block, so whatever is left before the first one goes outside.
    if (const std::size_t first = replacement->find(statement_start);
        !place.block && first != std::string::npos) {
      replacement = replacement->substr(0, first) + in_armor(replacement->substr(first));
    }
    result =
        std::move(result).value_or("").append(text.substr(done, place.begin - done)).append(*replacement);
    done = place.end;
  }
  return result ? std::optional(result->append(text.substr(done))) : std::nullopt;
}

} // namespace

Buffer Block::bytes() const {
  Buffer all;
  for (const Block* part = this; part != nullptr; part = part->batch.get()) {
    append(all, as_bytes(part->text));
    append(all, part->proof);
  }
  return all;
}

Buffer encode_signature(const Block& block, Armor armor) {
  Buffer bytes = block.bytes();
  for (const Evidence& evidence : block.evidence) {
    append(bytes, as_bytes(evidence.text()));
  }
  return armor == Armor::no ? bytes : to_buffer(as_bytes(in_armor(as_text(bytes))));
}

void write_signature(FieldWriter& fields, const Block& block) {
  fields.add_base64(signature_field, encode_signature(block));
}

Buffer append_signature(ByteView existing, const Block& block, Armor armor) {
  for (const Error& problem :
       existing.empty() ? std::vector<Error>() : decode_signatures(existing).problems) {
    if (problem.reason() != Reason::unsupported) {
      throw Error(Reason::malformed, problem.cause(), "move it away, or sign without --append to replace it");
    }
  }
  Block added = block;
  const Replacer replace = [&](const Block& old, bool inside_armor) -> std::optional<std::string> {
    if (old.text == added.text && added.evidence.empty()) {
      added.evidence = old.evidence; // It is about the statement, which has only been signed again.
    }
    if (old.statement.key == added.statement.key ||
        old.statement.digests.sha256 != added.statement.digests.sha256) {
      return "";
    }
    return inside_armor || armor == Armor::no
               ? std::nullopt
               : std::optional(std::string(as_text(encode_signature(old, Armor::yes))));
  };
  const std::string text(as_text(existing));
  const auto [found, places] = scan_signatures(text);
  const std::string kept = replaced(text, places, found.blocks, replace, false).value_or(text);
  const bool was_text = std::ranges::any_of(places, [](const BlockPlace& place) { return !place.block; });
  Buffer bytes = to_buffer(as_bytes(trim(kept).empty() ? "" : kept));
  // A file that was text stays text.
  append(bytes, encode_signature(added, was_text ? Armor::yes : armor));
  static_cast<void>(decode_signatures(bytes)); // Nothing is written that is over a limit.
  return bytes;
}

Buffer replace_evidence(ByteView existing, const Block& model) {
  const Replacer replace = [&](Block old, bool) {
    old.evidence = model.evidence;
    return old.text == model.text ? std::optional(std::string(as_text(encode_signature(old)))) : std::nullopt;
  };
  const auto [found, places] = scan_signatures(as_text(existing));
  const std::optional<std::string> text = replaced(as_text(existing), places, found.blocks, replace, false);
  if (!text) {
    throw Error(Reason::changed, "no longer holds the signature that was logged", "run the command again");
  }
  Buffer bytes = to_buffer(as_bytes(*text));
  static_cast<void>(decode_signatures(bytes)); // Nothing is written that is over a limit.
  return bytes;
}

} // namespace spxsign
