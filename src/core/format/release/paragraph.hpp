// deb822 text in memory. Everything is a view into that text, so an editor knows where each word stands.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace spxsign {

struct Paragraph {
  struct Field {
    std::string_view name;
    /// Without the white space around it, but with any continuation and comment lines inside.
    std::string_view value;
  };

  /// Names match in any letter case, and the last of two wins, as in apt.
  [[nodiscard]] std::optional<std::string_view> find(std::string_view name) const;
  /// Empty if there is no such field.
  [[nodiscard]] std::string_view get(std::string_view name) const { return find(name).value_or(""); }
  /// The words of a field, without those in comment lines.
  [[nodiscard]] std::vector<std::string_view> words(std::string_view name) const;
  /// A name that stands twice, if any does.
  [[nodiscard]] std::optional<std::string_view> repeated_name() const;

  std::vector<Field> fields;
  /// From its first field to the end of its last line.
  std::string_view text;
  /// Where it starts, counted from 1.
  std::size_t line = 0;
};

/// Skips lines that start with #. Throws on a line that is neither a field nor a continuation.
/// `first_line` is where the text stands in its file.
std::vector<Paragraph> parse_paragraphs(std::string_view text, std::size_t first_line = 1);

} // namespace spxsign
