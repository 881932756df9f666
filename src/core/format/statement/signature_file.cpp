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

  std::vector<BlockPlace> scan(std::string_view text, bool inside_armor) {
    std::vector<BlockPlace> places;
    std::size_t bare = text.find(statement_start);
    std::size_t armored = inside_armor ? nowhere : text.find(armor_begin);
    while (bare != nowhere || armored != nowhere) {
      if (++count_ > most_blocks + (bare < armored ? 0 : 1)) {
        throw too_many_blocks();
      }
      const std::string_view rest = text.substr(std::min(bare, armored));
      const std::size_t start = text.size() - rest.size();
      std::size_t next = start + 1;
      if (!places.empty()) {
        // If the block before was cut short, it was read as reaching into this one.
        places.back().end = std::min(places.back().end, start);
      }
      if (std::optional<Error> problem = attempt([&] {
            next = start +
                   (bare < armored ? take_signature(rest, start, places) : take_armor(rest, start, places));
          })) {
        if (problem->reason() == Reason::limit && count_ > most_blocks) {
          throw too_many_blocks();
        }
        found_.problems.push_back(std::move(*problem));
      }
      bare = bare < next ? text.find(statement_start, next) : bare;
      armored = armored < next ? text.find(armor_begin, next) : armored;
    }
    return places;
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

  /// This and `take_armor` add a place, and return how many bytes the search for the next block may skip.
  std::size_t take_signature(std::string_view rest, std::size_t start, std::vector<BlockPlace>& places) {
    std::string_view after = rest;
    Block block = take_block(after);
    if (block.statement.leaf) {
      block.batch = std::make_shared<Block>(take_block(after));
    }
    // What has been read as text cannot hide another block, and a leaf's batch statement is not one.
    const std::size_t before_signature =
        rest.size() - after.size() - (block.batch ? *block.batch : block).proof.size();
    while (std::optional<Evidence> evidence = Evidence::take(after)) {
      block.evidence.push_back(std::move(*evidence));
    }
    // Otherwise the block may have been cut short, and have swallowed the next one's start.
    const bool clean_end =
        after.empty() || after.starts_with(statement_start) || after.starts_with(armor_begin);
    const std::size_t size = rest.size() - after.size();
    // Drop a batch's signature if its leaf was unreadable, so that the leaf's error is the one reported.
    if (block.statement.kind != Kind::batch || found_.problems.empty()) {
      places.push_back({start, start + size, found_.blocks.size()});
      found_.blocks.push_back(std::move(block));
    }
    return clean_end ? size : before_signature;
  }

  std::size_t take_armor(std::string_view rest, std::size_t start, std::vector<BlockPlace>& places) {
    rest.remove_prefix(armor_begin.size());
    const std::size_t end = rest.find("-----");
    if (end == nowhere || !rest.substr(end).starts_with(armor_end)) {
      throw garbled_signature("its armor has no end line");
    }
    std::optional<Buffer> bytes = from_base64(rest.substr(0, end));
    if (!bytes || !as_text(*bytes).starts_with(statement_start) ||
        rest.substr(0, end) != '\n' + fold_base64(*bytes, "")) {
      throw garbled_signature("its armor does not hold one");
    }
    --count_; // The blocks inside count in its place.
    std::vector<BlockPlace> inside = scan(as_text(*bytes), true);
    const std::size_t line_end = rest.substr(end + armor_end.size()).starts_with('\n') ? 1 : 0;
    places.push_back({start, start + armor_begin.size() + end + armor_end.size() + line_end, std::nullopt,
                      std::move(*bytes), std::move(inside)});
    return armor_begin.size() + end;
  }

  Signatures& found_;
  std::size_t count_ = 0;
};

} // namespace

bool Signatures::need_sha512() const {
  return std::ranges::any_of(blocks, [](const Block& block) { return block.statement.scheme->needs_sha512; });
}

std::pair<Signatures, std::vector<BlockPlace>> scan_signatures(std::string_view text) {
  Signatures found;
  std::vector<BlockPlace> places = BlockScanner(found).scan(text, false);
  return {std::move(found), std::move(places)};
}

Signatures decode_signatures(ByteView bytes) {
  if (bytes.size() > signature_file_limit) {
    throw over_limit("a signature file", signature_file_limit);
  }
  Signatures found = scan_signatures(as_text(bytes)).first;
  if (found.blocks.empty() && found.problems.empty()) {
    found.problems.push_back(wrong_file(bytes, "a signature of spxsign", Reason::garbled));
  }
  return found;
}

} // namespace spxsign
