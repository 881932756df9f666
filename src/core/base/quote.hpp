// Outside text within a sentence of ours, shown so that a reader can tell where it ends.
#pragma once

#include <algorithm>
#include <string>

namespace spxsign {

/// In double quotes, with a backslash before any such quote or backslash inside.
inline std::string in_quotes(std::string_view text) {
  std::string shown = "\"";
  for (const char c : text) {
    shown += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  }
  return shown + '"';
}

/// As it is if it is ASCII and has none of `delimiters`, which are what the sentence sets it off with.
inline std::string in_quotes_if_unclear(std::string_view text, std::string_view delimiters) {
  const bool clear = std::ranges::all_of(text, [&](char c) {
    return c >= ' ' && c <= '~' && c != '"' && delimiters.find(c) == std::string_view::npos;
  });
  return clear ? std::string(text) : in_quotes(text);
}

} // namespace spxsign
