// The syntax is that of apt's sourcelist.cc and methods/mirror.cc.
#include "repo/apt/model/source_text.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/format/deb822/stanza.hpp"
#include "repo/apt/model/config.hpp"

#include <algorithm>

namespace spxsign::apt {
namespace {

std::string with_architecture(std::string text, std::string_view architecture) {
  constexpr std::string_view variable = "$(ARCH)";
  for (std::size_t at = 0; (at = text.find(variable, at)) != std::string::npos; at += architecture.size()) {
    text.replace(at, variable.size(), architecture);
  }
  return text;
}

/// A # between brackets belongs to an option.
std::string_view without_comment(std::string_view line) {
  int depth = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    depth += line[i] == '[' ? 1 : line[i] == ']' ? -1 : 0;
    if (line[i] == '#' && depth <= 0) {
      return line.substr(0, i);
    }
  }
  return line;
}

/// White space does not end a word between quotes or brackets.
std::string_view take_source_word(std::string_view& line) {
  line = trim(line);
  std::size_t end = 0;
  for (; end < line.size() && white_space.find(line[end]) == std::string_view::npos; ++end) {
    if (line[end] == '"' || line[end] == '[') {
      end = std::min(line.find(line[end] == '"' ? '"' : ']', end + 1), line.size() - 1);
    }
  }
  const std::string_view word = line.substr(0, end);
  line.remove_prefix(end);
  return word;
}

/// The URI may follow the closing bracket with no space between.
void skip_source_options(std::string_view& line) {
  line = trim(line);
  if (!line.starts_with('[')) {
    return;
  }
  bool quoted = false;
  while (!line.empty() && (quoted || line[0] != ']')) {
    quoted = quoted != (line[0] == '"');
    line.remove_prefix(1);
  }
  line.remove_prefix(line.empty() ? 0 : 1);
}

std::string dequoted(std::string_view word) {
  std::string bare(word);
  std::erase(bare, '"');
  return unquote(bare);
}

} // namespace

std::vector<SourceEntry> parse_one_line_sources(std::string_view text, std::string_view architecture) {
  std::vector<SourceEntry> entries;
  std::string_view rest = text;
  for (std::size_t number = 1; !rest.empty(); ++number) {
    std::string_view line = without_comment(take_until(rest, '\n'));
    if (take_source_word(line).empty()) {
      continue;
    }
    skip_source_options(line);
    const std::string_view uri = take_source_word(line);
    const std::string_view suite = take_source_word(line);
    if (suite.empty()) {
      throw Error(Reason::malformed, concat("line ", number, " has no URI and suite"),
                  "correct that line; sources.list(5) describes the format");
    }
    SourceEntry entry{.uri = Uri::parse(with_architecture(dequoted(uri), architecture)),
                      .suites = {with_architecture(dequoted(suite), architecture)},
                      .offset = static_cast<std::size_t>(trim(uri, "\"").data() - text.data()),
                      .line = number};
    for (std::string_view word; !(word = take_source_word(line)).empty();) {
      entry.components.push_back(dequoted(word));
    }
    entries.push_back(std::move(entry));
  }
  return entries;
}

std::vector<SourceEntry> parse_deb822_sources(std::string_view text, std::string_view architecture) {
  std::vector<SourceEntry> entries;
  for (const Stanza& stanza : parse_stanzas(text, Comments::skipped)) {
    if (stanza.unfinished) {
      stanza.require_plain_lines();
    }
    const std::string_view enabled = stanza.get("Enabled");
    SourceEntry entry{.enabled = parse_flag(enabled).value_or(true), .line = stanza.line};
    for (const std::string_view suite : stanza.words("Suites")) {
      entry.suites.push_back(with_architecture(std::string(suite), architecture));
    }
    for (const std::string_view component : stanza.words("Components")) {
      entry.components.emplace_back(component);
    }
    for (const std::string_view uri : stanza.words("URIs")) {
      if (entry.enabled || uri.find(':') != std::string_view::npos) {
        entry.uri = Uri::parse(with_architecture(std::string(uri), architecture));
        entry.offset = static_cast<std::size_t>(uri.data() - text.data());
        entries.push_back(entry);
      }
    }
  }
  return entries;
}

std::vector<SourceEntry> parse_mirror_list(std::string_view text) {
  std::vector<SourceEntry> entries;
  std::string_view rest = text;
  for (std::size_t number = 1; !rest.empty(); ++number) {
    std::string_view line = trim(take_until(rest, '\n'));
    if (!line.empty() && !line.starts_with('#')) {
      const auto offset = static_cast<std::size_t>(line.data() - text.data());
      entries.push_back({.uri = Uri::parse(take_until(line, '\t')), .offset = offset, .line = number});
    }
  }
  return entries;
}

} // namespace spxsign::apt
