// Reads a share as a person typed it, and says where it went wrong. What becomes public is where the spaces
// and the mistakes are.
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/format/share/share.hpp"

#include <algorithm>

namespace spxsign {

using namespace codex32;

namespace {

/// Marks a character that is not of the alphabet, such as the "?" for a smudge.
constexpr std::uint8_t unreadable_mark = 0x80;
/// The checksum could place a fourth, but the search for it would take seconds.
constexpr std::size_t most_wrong_characters = 3;

/// Characters that the alphabet leaves out, each followed by the one that it looks like.
constexpr std::string_view look_alikes = "O0IL1L|LB8";
/// Besides the plain ones, what a word processor makes of them: no-break spaces, hyphens and dashes.
constexpr std::array<std::string_view, 13> separators = {" ",      "\t",     "\r",     "\n",     "-",
                                                         "\u00a0", "\u2009", "\u2010", "\u2011", "\u2012",
                                                         "\u2013", "\u2014", "\u202f"};

std::size_t separator_length(ByteView text) {
  for (const std::string_view separator : separators) {
    if (equal_in_constant_time(text.first(std::min(text.size(), separator.size())), as_bytes(separator))) {
      return separator.size();
    }
  }
  return 0;
}

/// A symbol, or `unreadable_mark`.
std::uint8_t read_character(std::uint8_t typed) {
  int result = unreadable_mark;
  const auto accept = [&](char spelling, Symbol symbol) {
    constexpr std::uint8_t case_bit = 'a' - 'A';
    const auto upper = static_cast<std::uint8_t>(spelling);
    const std::uint8_t lower = spelling >= 'A' ? upper | case_bit : upper;
    result ^= (mask_if_equal(typed, upper) | mask_if_equal(typed, lower)) & (symbol ^ unreadable_mark);
  };
  for (const char character : alphabet) {
    accept(character, symbol_of(character));
  }
  for (std::size_t i = 0; i < look_alikes.size(); i += 2) {
    accept(look_alikes[i], symbol_of(look_alikes[i + 1]));
  }
  return static_cast<std::uint8_t>(result);
}

/// The characters of `typed`, prefix included, as read_character gives them.
SecretBuffer read_characters(ByteView typed) {
  SecretBuffer characters(typed.size());
  std::size_t count = 0;
  while (!typed.empty()) {
    const std::size_t skipped = separator_length(typed);
    if (skipped == 0) {
      characters.span()[count++] = read_character(typed.front());
    }
    typed = typed.subspan(std::max<std::size_t>(skipped, 1));
  }
  characters.truncate(count);
  return characters;
}

/// The positions of the wrong ones among `text_size` characters. Nothing if there are too many to place.
std::optional<Positions> mistakes_in(ByteView characters, std::size_t most_wrong) {
  Secret<std::array<Symbol, data_size>> data;
  Positions unreadable;
  for (std::size_t i = 0; i < data_size; ++i) {
    const std::uint8_t character = characters[prefix.size() + i];
    (*data)[i] = character & symbol_mask;
    if (!reveal_if_zero(character & unreadable_mark)) {
      unreadable.push_back(i);
    }
  }
  const auto in_data = locate_mistakes(*data, unreadable, most_wrong);
  if (!in_data) {
    return std::nullopt;
  }
  Positions mistakes;
  for (std::size_t i = 0; i < prefix.size(); ++i) {
    if (!reveal_if_zero(characters[i] ^ read_character(prefix[i]))) {
      mistakes.push_back(i);
    }
  }
  for (const std::size_t position : *in_data) {
    mistakes.push_back(prefix.size() + position);
  }
  return mistakes;
}

/// Where a run of characters was left out or put in, if that is the only thing wrong with a text of the
/// wrong length.
std::optional<std::size_t> locate_slip(ByteView characters) {
  const std::size_t missing = text_size - std::min(text_size, characters.size());
  const std::size_t kept = text_size - missing;
  if (missing > group_size || characters.size() > text_size + group_size) {
    return std::nullopt;
  }
  Secret<std::array<std::uint8_t, text_size>> mended;
  for (std::size_t position = 0; position <= kept; ++position) {
    mended->fill(unreadable_mark);
    std::ranges::copy(characters.first(position), mended->begin());
    std::ranges::copy(characters.last(kept - position), mended->begin() + position + missing);
    const auto mistakes = mistakes_in(*mended, 0);
    if (mistakes && mistakes->size() == missing) {
      return std::min(position, text_size - 1);
    }
  }
  return std::nullopt;
}

/// "group 8", "groups 2, 8 and 19"
std::string name_groups(const Positions& positions) {
  std::vector<std::string> groups;
  for (const std::size_t position : positions) {
    groups.push_back(concat(position / group_size + 1));
  }
  groups.erase(std::unique(groups.begin(), groups.end()), groups.end());
  const std::string last = groups.back();
  groups.pop_back();
  return groups.empty() ? concat("group ", last) : concat("groups ", join(groups, ", "), " and ", last);
}

Error wrong_length(ByteView characters) {
  const std::string cause =
      concat("the share has ", count_of(characters.size(), "character"), " instead of ", text_size);
  if (const auto position = locate_slip(characters)) {
    return {Reason::shares,
            concat(cause, ": something was ", characters.size() < text_size ? "left out" : "added", " near ",
                   name_groups({*position})),
            "compare it with the paper from there on"};
  }
  return {Reason::shares, cause,
          concat("a share starts with ", prefix, " and has ", group_count, " groups, the last one short")};
}

} // namespace

bool Share::is_unfinished(ByteView typed) {
  const std::size_t count = read_characters(typed).size();
  return count < text_size && count % group_size == 0;
}

Share Share::parse(ByteView typed) {
  const SecretBuffer characters = read_characters(typed);
  if (characters.size() != text_size) {
    throw wrong_length(characters.view());
  }
  const auto mistakes = mistakes_in(characters.view(), most_wrong_characters);
  if (!mistakes) {
    throw Error(Reason::shares, "the share has too many wrong characters to say where they are",
                "compare all of it with the paper, and type ? for a character that cannot be read");
  }
  if (!mistakes->empty()) {
    throw Error(Reason::shares,
                concat("the share has ", count_of(mistakes->size(), "wrong character"), ", in ",
                       name_groups(*mistakes)),
                "compare that with the paper; 5 and S, 2 and Z, 6 and G, U and V are easy to confuse");
  }
  return Share(SecretBuffer::copy_of(characters.view().subspan(prefix.size())));
}

} // namespace spxsign
