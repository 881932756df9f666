#include "core/format/deb822/stanza.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <algorithm>
#include <set>

namespace spxsign {
namespace {

/// From the start of `first` to the end of `last`, which are views of one text.
std::string_view spanning(std::string_view first, std::string_view last) {
  return {first.data(), static_cast<std::size_t>(last.data() - first.data()) + last.size()};
}

/// Gathers the lines of one stanza.
class StanzaBuilder {
public:
  /// Whether a name is waiting for its colon. Until then not even an empty line ends the stanza.
  [[nodiscard]] bool is_inside_name() const { return stanza_.unfinished; }
  [[nodiscard]] bool has_lines() const { return stanza_.line != 0; }

  /// `line` has its line end. `content` is the same without that, and without the CRs that apt passes over.
  void add(std::size_t number, std::string_view line, std::string_view content) {
    if (stanza_.fields.empty() && !stanza_.odd_line) { // Nothing but white space came before.
      stanza_.line = number;
      stanza_.text = line;
    }
    stanza_.text = spanning(stanza_.text, line);
    const bool indented = content.empty() || white_space.find(content.front()) != std::string_view::npos;
    const bool plain = indented && !is_inside_name() ? continue_value(line) : read_field(content);
    if (!plain && !stanza_.odd_line) {
      stanza_.odd_line = number;
    }
  }

  Stanza finish() { return std::move(stanza_); }

private:
  bool read_field(std::string_view content) {
    const std::size_t colon = content.find(':');
    name_ = spanning(is_inside_name() ? name_ : content, content.substr(0, colon));
    stanza_.unfinished = colon == std::string_view::npos;
    if (stanza_.unfinished) {
      return false;
    }
    stanza_.fields.push_back({trim(name_), trim(content.substr(colon + 1))});
    value_started_ = !stanza_.fields.back().value.empty();
    return !name_.empty();
  }

  bool continue_value(std::string_view line) {
    const std::string_view words = trim(line);
    if (stanza_.fields.empty()) {
      return words.empty();
    }
    std::string_view& value = stanza_.fields.back().value;
    if (!value_started_) {
      // apt looks past a line end for the start of a value only if a space follows. After a tab, the value
      // starts with that line end.
      value = line.starts_with(' ') ? words : std::string_view(line.data() - 1, 0);
      value_started_ = !line.starts_with(' ') || !words.empty();
    }
    if (!words.empty()) {
      value = spanning(value, words);
    }
    return true;
  }

  Stanza stanza_;
  std::string_view name_;
  bool value_started_ = false;
};

/// Takes stanzas off the front of a text.
struct StanzaCursor {
  /// Nothing at the end of the text, or if the stanza may go on in text that is still to come.
  std::optional<Stanza> next() {
    StanzaBuilder builder;
    std::string_view text = rest;
    for (std::size_t number = line; !text.empty(); ++number) {
      const std::string_view start = text;
      std::string_view content = take_until(text, '\n');
      const std::string_view whole = start.substr(0, start.size() - text.size());
      if (!has_all_text && !whole.ends_with('\n')) {
        return std::nullopt;
      }
      if (comments == Comments::skipped && content.starts_with('#')) {
        continue;
      }
      // apt looks for CRs and for the empty line only after a line end, so not on the very first line.
      const bool is_first = line == 1 && !builder.has_lines();
      content.remove_prefix(is_first ? 0 : std::min(content.find_first_not_of('\r'), content.size()));
      if (is_first || !content.empty() || builder.is_inside_name()) {
        builder.add(number, whole, content);
        continue;
      }
      rest = text;
      line = number + 1;
      if (builder.has_lines()) {
        return builder.finish();
      }
    }
    if (!has_all_text || !builder.has_lines()) {
      return std::nullopt;
    }
    rest = {};
    return builder.finish();
  }

  std::string_view rest;
  Comments comments = Comments::none;
  bool has_all_text = true;
  std::size_t line = 1;
};

} // namespace

std::optional<std::string_view> Stanza::find(std::string_view name) const {
  const auto field = std::find_if(fields.rbegin(), fields.rend(), [&](const Field& each) {
    return each.name.size() == name.size() && equal_ignoring_case(each.name, name);
  });
  return field == fields.rend() ? std::nullopt : std::optional(field->value);
}

std::vector<std::string_view> Stanza::words(std::string_view name) const {
  std::string_view rest = get(name);
  std::vector<std::string_view> found = split(take_until(rest, '\n'));
  while (!rest.empty()) {
    if (const std::string_view row = take_until(rest, '\n'); !row.starts_with('#')) {
      std::ranges::copy(split(row), std::back_inserter(found));
    }
  }
  return found;
}

std::optional<std::string_view> Stanza::repeated_name() const {
  std::set<std::string> seen;
  for (const Field& field : fields) {
    if (!seen.insert(lower_case(field.name)).second) {
      return field.name;
    }
  }
  return std::nullopt;
}

void Stanza::require_plain_lines() const {
  if (odd_line) {
    throw Error(Reason::malformed, concat("line ", *odd_line, " is not of the form \"Name: value\""),
                "correct that line; deb822(5) describes the format");
  }
}

std::vector<Stanza> parse_stanzas(std::string_view text, Comments comments) {
  std::vector<Stanza> stanzas;
  StanzaCursor cursor{text, comments};
  while (std::optional<Stanza> stanza = cursor.next()) {
    // Where there may be comments, apt passes over a stanza that is left with nothing in it.
    if (comments == Comments::none || !stanza->fields.empty() || stanza->odd_line) {
      stanzas.push_back(std::move(*stanza));
    }
  }
  return stanzas;
}

void StanzaSplitter::feed(ByteView bytes) {
  pending_ += as_text(bytes);
  if (pending_.size() > next_try_) {
    visit_stanzas(false);
  }
  if (pending_.size() > stanza_limit) {
    throw over_limit("a control stanza", stanza_limit);
  }
}

void StanzaSplitter::finish() { visit_stanzas(true); }

void StanzaSplitter::visit_stanzas(bool at_end) {
  StanzaCursor cursor{.rest = pending_, .has_all_text = at_end, .line = line_};
  while (const std::optional<Stanza> stanza = cursor.next()) {
    visit_(*stanza);
  }
  line_ = cursor.line;
  pending_.erase(0, pending_.size() - cursor.rest.size());
  next_try_ = std::min(2 * pending_.size(), stanza_limit);
}

} // namespace spxsign
