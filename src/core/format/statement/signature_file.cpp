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

std::string in_armor(std::string_view bare) {
  return concat(armor_begin, '\n', fold_base64(as_bytes(bare), ""), armor_end, '\n');
}

/// What is to stand in place of a block and its evidence; nothing to leave them as they are.
using Replacer = std::function<std::optional<std::string>(const Block&, bool inside_armor)>;

struct Splice {
  std::size_t begin;
  std::size_t end;
  std::string replacement;
};

std::string spliced(std::string_view text, const std::vector<Splice>& splices) {
  std::string result;
  std::size_t done = 0;
  for (const auto& [begin, end, replacement] : splices) {
    result.append(text.substr(done, begin - done)) += replacement;
    done = end;
  }
  return result.append(text.substr(done));
}

/// Finds the blocks in a file. After a bad one it searches on, so that what follows is not lost with it.
class BlockScanner {
public:
  explicit BlockScanner(Signatures& found, Replacer replace = {})
      : found_(found), replace_(std::move(replace)) {}

  [[nodiscard]] bool saw_armor() const { return saw_armor_; }

  /// Returns the changes to `text` that the replacer asks for.
  std::vector<Splice> scan(std::string_view text, bool inside_armor) {
    std::vector<Splice> splices;
    std::size_t bare = text.find(statement_start);
    std::size_t armored = inside_armor ? nowhere : text.find(armor_begin);
    while (bare != nowhere || armored != nowhere) {
      if (++count_ > most_blocks + (bare < armored ? 0 : 1)) {
        throw too_many_blocks();
      }
      const std::string_view rest = text.substr(std::min(bare, armored));
      const std::size_t start = text.size() - rest.size();
      std::size_t next = start + 1;
      if (!splices.empty()) {
        // If the block before was cut short, it was read as reaching into this one. Replacing it must stop
        // here.
        splices.back().end = std::min(splices.back().end, start);
      }
      if (std::optional<Error> problem = attempt([&] {
            Taken taken = bare < armored ? take_signature(rest, inside_armor) : take_armor(rest);
            next = start + taken.searched;
            if (taken.replacement) {
              splices.push_back({start, start + taken.size, std::move(*taken.replacement)});
            }
          })) {
        if (problem->reason() == Reason::limit && count_ > most_blocks) {
          throw too_many_blocks();
        }
        found_.problems.push_back(std::move(*problem));
      }
      bare = bare < next ? text.find(statement_start, next) : bare;
      armored = armored < next ? text.find(armor_begin, next) : armored;
    }
    return splices;
  }

private:
  /// A block with its evidence, or an armor.
  struct Taken {
    std::size_t size;
    /// How many of those bytes the search for the next block may skip.
    std::size_t searched;
    std::optional<std::string> replacement;
  };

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

  Taken take_signature(std::string_view rest, bool inside_armor) {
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
    Taken taken{size, clean_end ? size : before_signature, std::nullopt};
    // Drop a batch's signature if its leaf was unreadable, so that the leaf's error is the one reported.
    if (block.statement.kind != Kind::batch || found_.problems.empty()) {
      taken.replacement = replace_ ? replace_(block, inside_armor) : std::nullopt;
      found_.blocks.push_back(std::move(block));
    }
    return taken;
  }

  Taken take_armor(std::string_view rest) {
    rest.remove_prefix(armor_begin.size());
    const std::size_t end = rest.find("-----");
    if (end == nowhere || !rest.substr(end).starts_with(armor_end)) {
      throw garbled_signature("its armor has no end line");
    }
    const std::optional<Buffer> bytes = from_base64(rest.substr(0, end));
    if (!bytes || !as_text(*bytes).starts_with(statement_start) ||
        rest.substr(0, end) != '\n' + fold_base64(*bytes, "")) {
      throw garbled_signature("its armor does not hold one");
    }
    --count_; // The blocks inside count in its place.
    saw_armor_ = true;
    const std::vector<Splice> splices = scan(as_text(*bytes), true);
    const std::size_t line_end = rest.substr(end + armor_end.size()).starts_with('\n') ? 1 : 0;
    Taken taken{armor_begin.size() + end + armor_end.size() + line_end, armor_begin.size() + end,
                std::nullopt};
    if (!splices.empty()) {
      // Armor starts with a block, so whatever is left before the first one goes outside.
      const std::string kept = spliced(as_text(*bytes), splices);
      const std::size_t first = kept.find(statement_start);
      taken.replacement = first == nowhere ? kept : kept.substr(0, first) + in_armor(kept.substr(first));
    }
    return taken;
  }

  Signatures& found_;
  Replacer replace_;
  bool saw_armor_ = false;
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
  BlockScanner(found).scan(as_text(bytes), false);
  if (found.blocks.empty() && found.problems.empty()) {
    found.problems.push_back(wrong_file(bytes, "a signature of spxsign", Reason::garbled));
  }
  return found;
}

Buffer encode_signature(const Block& block, Armor armor) {
  Buffer bytes = block.bytes();
  for (const Evidence& evidence : block.evidence) {
    append(bytes, as_bytes(evidence.text()));
  }
  return armor == Armor::no ? bytes : to_buffer(as_bytes(in_armor(as_text(bytes))));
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
  Signatures found;
  BlockScanner scanner(found, replace);
  const std::string kept = spliced(text, scanner.scan(text, false));
  Buffer bytes = to_buffer(as_bytes(trim(kept).empty() ? "" : kept));
  // A file that was text stays text.
  append(bytes, encode_signature(added, scanner.saw_armor() ? Armor::yes : armor));
  static_cast<void>(decode_signatures(bytes)); // Nothing is written that is over a limit.
  return bytes;
}

} // namespace spxsign
