#include "core/format/release/paragraph.hpp"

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

Error not_a_field(std::size_t line) {
  return {Reason::malformed, concat("line ", line, " is not of the form \"Name: value\""),
          "correct that line; deb822(5) describes the format"};
}

} // namespace

std::optional<std::string_view> Paragraph::find(std::string_view name) const {
  const auto field = std::find_if(fields.rbegin(), fields.rend(),
                                  [&](const Field& each) { return equal_ignoring_case(each.name, name); });
  return field == fields.rend() ? std::nullopt : std::optional(field->value);
}

std::vector<std::string_view> Paragraph::words(std::string_view name) const {
  std::vector<std::string_view> found;
  for (std::string_view rest = get(name); !rest.empty();) {
    const std::string_view row = take_until(rest, '\n');
    if (!row.starts_with('#')) {
      const std::vector<std::string_view> more = split(row);
      found.insert(found.end(), more.begin(), more.end());
    }
  }
  return found;
}

std::optional<std::string_view> Paragraph::repeated_name() const {
  std::set<std::string> seen;
  for (const Field& field : fields) {
    if (!seen.insert(lower_case(field.name)).second) {
      return field.name;
    }
  }
  return std::nullopt;
}

std::vector<Paragraph> parse_paragraphs(std::string_view text, std::size_t first_line) {
  std::vector<Paragraph> paragraphs;
  bool open = false;
  for (std::size_t number = first_line; !text.empty(); ++number) {
    const std::string_view line = take_until(text, '\n');
    const std::string_view content = trim(line);
    if (trim(line, "\r").empty()) {
      open = false;
      continue;
    }
    // apt takes a line of blanks for an empty continuation, not for the end of a paragraph.
    // It also passes over an indented comment that has no field to continue.
    if (content.empty() || (open ? line : content).starts_with('#')) {
      continue;
    }
    const std::size_t colon = content.find(':');
    const bool continues = content.data() != line.data();
    if (continues ? !open : colon == 0 || colon == std::string_view::npos) {
      throw not_a_field(number);
    }
    if (!open) {
      paragraphs.push_back({.text = line, .line = number});
      open = true;
    }
    Paragraph& paragraph = paragraphs.back();
    if (continues) {
      std::string_view& value = paragraph.fields.back().value;
      value = value.empty() ? content : spanning(value, content);
    } else {
      paragraph.fields.push_back({trim(content.substr(0, colon)), trim(content.substr(colon + 1))});
    }
    paragraph.text = spanning(paragraph.text, text.substr(0, 0));
  }
  return paragraphs;
}

} // namespace spxsign
