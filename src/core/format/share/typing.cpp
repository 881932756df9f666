// Reads a share as a person typed it, and says where it went wrong. The time that this takes can show where
// the spaces and the mistakes are, but never what the characters are.
#include "core/format/share/typing.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/format/document/secret_writer.hpp"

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

/// As mistakes_in, but also places a whole group that is wrong, as when one was copied from the row below.
std::optional<Positions> place_mistakes(ByteView characters) {
  std::optional<Positions> mistakes = mistakes_in(characters, most_wrong_characters);
  Secret<std::array<std::uint8_t, text_size>> blanked;
  for (std::size_t start = 0; !mistakes && start + group_size <= text_size; start += group_size) {
    std::ranges::copy(characters, blanked->begin());
    std::ranges::fill(std::span(*blanked).subspan(start, group_size), unreadable_mark);
    mistakes = mistakes_in(*blanked, 0);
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

std::vector<std::size_t> groups_at(const Positions& positions) {
  std::vector<std::size_t> groups;
  for (const std::size_t position : positions) {
    groups.push_back(position / group_size);
  }
  groups.erase(std::unique(groups.begin(), groups.end()), groups.end());
  return groups;
}

/// "group 8", "groups 2, 8 and 19"
std::string name_groups(const Positions& positions) {
  std::vector<std::string> groups;
  for (const std::size_t group : groups_at(positions)) {
    groups.push_back(concat(group + 1));
  }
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

Share share_from(ByteView characters) {
  if (characters.size() != text_size) {
    throw wrong_length(characters);
  }
  const auto mistakes = place_mistakes(characters);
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
  return Share(SecretBuffer::copy_of(characters.subspan(prefix.size())));
}

bool stops_after_group(std::size_t count) { return count < text_size && count % group_size == 0; }

/// The length of the group that starts at `position`. The last group is short.
std::size_t group_length(std::size_t position) { return std::min(group_size, text_size - position); }

/// A run of characters between separators, at its place among all the characters of a line.
struct TypedWord {
  std::size_t start = 0;
  std::size_t length = 0;
};

std::vector<TypedWord> words_of(ByteView line) {
  std::vector<TypedWord> words(1);
  while (!line.empty()) {
    const std::size_t skipped = separator_length(line);
    if (skipped == 0) {
      ++words.back().length;
    } else {
      words.push_back({words.back().start + words.back().length, 0});
    }
    line = line.subspan(std::max<std::size_t>(skipped, 1));
  }
  return words;
}

/// The one word of a line that is about a group long, but not exactly. `position` is where the line begins in
/// the share. Nothing if there are several, since the holder then does not type in the sheet's groups.
std::optional<TypedWord> only_uneven_word(ByteView line, std::size_t position) {
  std::optional<TypedWord> uneven;
  for (const TypedWord& word : words_of(line)) {
    if (position + word.length == text_size || stops_after_group(position + word.length)) {
      position += word.length;
    } else if (!uneven && position < text_size && word.length < 2 * group_size) {
      uneven = word;
      position += group_length(position);
    } else {
      return std::nullopt;
    }
  }
  return uneven;
}

} // namespace

bool Share::is_unfinished(ByteView typed) { return stops_after_group(read_characters(typed).size()); }

Share Share::parse(ByteView typed) { return share_from(read_characters(typed).view()); }

void TypedShare::add_line(ByteView line) {
  const SecretBuffer more = read_characters(line);
  std::string_view rest = as_text(more.view());
  SecretWriter longer(characters_.size() + more.size() + group_size);
  longer.add(as_text(characters_.view()));
  if (const std::optional<TypedWord> uneven = only_uneven_word(line, characters_.size())) {
    longer.add(rest.substr(0, uneven->start));
    longer.add(
        std::string(group_length(characters_.size() + uneven->start), static_cast<char>(unreadable_mark)));
    rest.remove_prefix(uneven->start + uneven->length);
  }
  longer.add(rest);
  characters_ = longer.finish();
}

bool TypedShare::is_unfinished() const { return stops_after_group(characters_.size()); }

std::vector<std::size_t> TypedShare::wrong_groups() const {
  return characters_.size() == text_size ? groups_at(place_mistakes(characters_.view()).value_or(Positions()))
                                         : Positions();
}

void TypedShare::retype(std::size_t group, ByteView line) {
  const SecretBuffer again = read_characters(line);
  if (again.size() == group_length(group * group_size)) {
    std::ranges::copy(again.view(), characters_.span().subspan(group * group_size).begin());
  }
}

Share TypedShare::finish() const { return share_from(characters_.view()); }

} // namespace spxsign
