#include "core/format/statement/signature_file.hpp"

#include "core/base/text.hpp"
#include "core/format/document/identify.hpp"

#include <algorithm>

namespace spxsign {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

Error garbled_signature(std::string_view detail, std::string hint = "get a fresh copy from its source") {
  return {Reason::garbled, concat("is damaged as a signature: ", detail), std::move(hint)};
}

Error too_many_blocks() {
  return {Reason::limit, concat("exceeds the limit of ", most_blocks, " signatures in one file"),
          "keep only the signatures that verifiers need"};
}

/// Finds the blocks in a file. After a bad one it searches on, so that what follows is not lost with it.
class BlockScanner {
public:
  explicit BlockScanner(Signatures& found) : found_(found) {}

  void scan(std::string_view text, bool inside_armor) {
    std::size_t bare = text.find(statement_start);
    std::size_t armored = inside_armor ? nowhere : text.find(armor_begin);
    while (bare != nowhere || armored != nowhere) {
      if (++count_ > most_blocks + (bare < armored ? 0 : 1)) {
        throw too_many_blocks();
      }
      std::string_view rest = text.substr(std::min(bare, armored));
      const std::size_t start = text.size() - rest.size();
      std::size_t next = start + 1;
      if (std::optional<Error> problem = attempt([&] {
            bare < armored ? take_signature(rest) : take_armor(rest);
            next = std::max(next, text.size() - rest.size());
          })) {
        if (problem->reason() == Reason::limit && count_ > most_blocks) {
          throw too_many_blocks();
        }
        found_.problems.push_back(std::move(*problem));
      }
      bare = bare < next ? text.find(statement_start, next) : bare;
      armored = armored < next ? text.find(armor_begin, next) : armored;
    }
  }

private:
  static Block take_block(std::string_view& rest) {
    const std::string_view window = rest.substr(0, statement_limit);
    if (window.substr(0, window.find('\n')).find('\r') != nowhere) {
      throw garbled_signature(
          "its line ends were converted, which destroys a binary signature",
          "copy it again in binary mode (in git: '*.spxsig binary'), or sign with --armor");
    }
    const std::size_t end = window.find("\n\n");
    if (end == nowhere) {
      throw rest.size() > statement_limit ? over_limit("a statement", statement_limit)
                                          : garbled_signature("it ends inside its statement");
    }
    Block block{.text = std::string(window.substr(0, end + 2))};
    block.statement = Statement::parse(block.text);
    rest.remove_prefix(block.text.size());
    if (rest.size() < block.statement.length()) {
      throw garbled_signature(
          "it is cut short",
          "get a fresh copy, in binary mode; a signature made with --armor survives as text");
    }
    block.proof = to_buffer(as_bytes(rest.substr(0, block.statement.length())));
    rest.remove_prefix(block.proof.size());
    return block;
  }

  /// Leaves `rest` where it was if the block may have been cut short and have swallowed the next one's start.
  void take_signature(std::string_view& rest) {
    std::string_view after = rest;
    Block block = take_block(after);
    if (block.statement.leaf) {
      block.batch = std::make_shared<Block>(take_block(after));
    }
    // What has been read as text cannot hide another block, and a leaf's batch statement is not one.
    const std::size_t before_signature =
        rest.size() - after.size() - (block.batch ? *block.batch : block).proof.size();
    const bool clean_end =
        after.empty() || after.starts_with(statement_start) || after.starts_with(armor_begin);
    // A root that has lost its leaf would hold, and its refusal would hide what is wrong with the leaf.
    if (block.statement.kind != Kind::batch || found_.problems.empty()) {
      found_.blocks.push_back(std::move(block));
    }
    rest = clean_end ? after : rest.substr(before_signature);
  }

  void take_armor(std::string_view& rest) {
    rest.remove_prefix(armor_begin.size());
    const std::size_t end = rest.find("-----");
    if (end == nowhere || !rest.substr(end).starts_with(armor_end)) {
      throw garbled_signature("its armor has no end line");
    }
    // Quoting in a mail, and line ends that were spelled out in a CI variable.
    std::string encoded;
    for (std::size_t i = 0; i < end; ++i) {
      if (rest[i] == '\\' && (rest[i + 1] == 'n' || rest[i + 1] == 'r')) {
        ++i;
      } else if (rest[i] != '>') {
        encoded += rest[i];
      }
    }
    const std::optional<Buffer> bytes = from_base64(encoded);
    if (!bytes || !as_text(*bytes).starts_with(statement_start)) {
      throw garbled_signature("its armor does not hold one");
    }
    --count_; // The blocks inside count in its place.
    scan(as_text(*bytes), true);
    rest.remove_prefix(end);
  }

  Signatures& found_;
  std::size_t count_ = 0;
};

} // namespace

bool Signatures::need_sha512() const {
  return std::ranges::any_of(blocks, [](const Block& block) { return block.statement.scheme->needs_sha512; });
}

Signatures decode_signatures(ByteView bytes) {
  if (bytes.size() > signature_file_limit) {
    throw over_limit("a signature file", signature_file_limit);
  }
  Signatures found;
  BlockScanner(found).scan(is_utf16(bytes) ? PlainText(bytes).view() : as_text(bytes), false);
  if (found.blocks.empty() && found.problems.empty()) {
    found.problems.push_back(wrong_file(bytes, "a signature of spxsign", Reason::garbled));
  }
  return found;
}

Buffer encode_signature(const Block& block, Armor armor) {
  if (armor == Armor::no) {
    return block.bytes();
  }
  return to_buffer(as_bytes(concat(armor_begin, '\n', fold_base64(block.bytes(), ""), armor_end, '\n')));
}

Buffer append_signature(ByteView existing, const Block& block, Armor armor) {
  Signatures found = existing.empty() ? Signatures{} : decode_signatures(existing);
  if (!found.problems.empty()) {
    throw Error(Reason::malformed, found.problems.front().cause(),
                "move it away, or sign without --append to replace it");
  }
  std::erase_if(found.blocks, [&](const Block& old) {
    return old.statement.key == block.statement.key ||
           old.statement.digests.sha256 != block.statement.digests.sha256;
  });
  found.blocks.push_back(block);
  if (found.blocks.size() > most_blocks) {
    throw too_many_blocks();
  }
  // A file that was text stays text.
  const bool was_armored = !existing.empty() && !as_text(existing).starts_with(statement_start);
  Buffer bytes;
  for (const Block& kept : found.blocks) {
    append(bytes, encode_signature(kept, was_armored ? Armor::yes : armor));
  }
  return bytes;
}

} // namespace spxsign
