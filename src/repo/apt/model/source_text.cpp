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
  return substituted(std::move(text), "$(ARCH)", architecture);
}

/// apt reads no further in a line than to a zero byte.
std::string_view take_source_line(std::string_view& text) {
  std::string_view line = take_until(text, '\n');
  return take_until(line, '\0');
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

/// White space does not end a word between quotes or brackets. If one of those is never closed, the rest of
/// the line holds no word.
std::string_view take_source_word(std::string_view& line) {
  line = trim(line);
  std::size_t end = 0;
  for (; end < line.size() && white_space.find(line[end]) == std::string_view::npos; ++end) {
    if (line[end] == '"' || line[end] == '[') {
      end = line.find(line[end] == '"' ? '"' : ']', end + 1);
    }
    if (end == std::string_view::npos) {
      return line = {};
    }
  }
  const std::string_view word = line.substr(0, end);
  line.remove_prefix(end);
  return word;
}

std::string dequoted(std::string_view word) {
  std::string bare;
  for (const std::string_view piece : split(word, "\"")) {
    bare += unquote(piece);
  }
  return bare;
}

std::size_t offset_in(std::string_view text, std::string_view part) {
  return static_cast<std::size_t>(part.data() - text.data());
}

/// They end at a bracket that starts or ends a word. Returns their values by name. `line` is a part of
/// `text`.
std::map<std::string, std::string> take_source_options(std::string_view text, std::string_view& line,
                                                       SignedBy& signed_by) {
  std::map<std::string, std::string> options;
  line = trim(line);
  if (!line.starts_with('[')) {
    signed_by = {.offset = offset_in(text, line), .before = "[signed-by=", .after = "] "};
    return options;
  }
  signed_by = {.offset = offset_in(text, line) + 1, .before = "signed-by=", .after = " "};
  for (line = trim(line.substr(1)); !line.starts_with(']'); line = trim(line)) {
    const std::string_view word = take_source_word(line);
    const std::string option = dequoted(without_suffix(word, "]"));
    std::string_view value = option;
    const std::string name(take_until(value, '='));
    options[name] = value;
    if (name == "signed-by") {
      signed_by = {std::string(value), offset_in(text, word), without_suffix(word, "]").size(),
                   "signed-by=", ""};
    }
    if (word.empty() || word.ends_with(']')) {
      return options;
    }
  }
  line.remove_prefix(1);
  return options;
}

/// A stanza that lacks the field gets it before its URIs.
SignedBy find_signed_by(std::string_view text, const Stanza& stanza) {
  SignedBy found;
  bool given = false;
  for (const auto& [name, value] : stanza.fields) {
    if (equal_ignoring_case(name, "Signed-By")) {
      const std::size_t start = text.find(':', offset_in(text, name)) + 1;
      const std::size_t end = value.empty() ? start : offset_in(text, value) + value.size();
      found = {std::string(value), start, end - start, " ", ""};
      given = true;
    } else if (!given && equal_ignoring_case(name, "URIs")) {
      const bool crlf = stanza.text.find("\r\n") != std::string_view::npos;
      found = {.offset = offset_in(text, name), .before = "Signed-By: ", .after = crlf ? "\r\n" : "\n"};
    }
  }
  return found;
}

} // namespace

std::string substituted(std::string text, std::string_view variable, std::string_view value) {
  for (std::size_t at = 0; (at = text.find(variable, at)) != std::string::npos; at += value.size()) {
    text.replace(at, variable.size(), value);
  }
  return text;
}

std::vector<SourceEntry> parse_one_line_sources(std::string_view text, std::string_view architecture) {
  std::vector<SourceEntry> entries;
  std::string_view rest = text;
  for (std::size_t number = 1; !rest.empty(); ++number) {
    std::string_view line = without_comment(take_source_line(rest));
    if (take_source_word(line).empty()) {
      continue;
    }
    SignedBy signed_by;
    std::map<std::string, std::string> options = take_source_options(text, line, signed_by);
    const std::string_view uri = take_source_word(line);
    const std::string suite = dequoted(take_source_word(line));
    if (suite.empty()) {
      throw Error(Reason::malformed, concat("line ", number, " has no URI and suite"),
                  "correct that line; sources.list(5) describes the format");
    }
    SourceEntry entry{.uri = Uri::parse(with_architecture(dequoted(uri), architecture)),
                      .suites = {suite.ends_with('/') ? with_architecture(suite, architecture) : suite},
                      .snapshot = options["snapshot"],
                      .check_date = options["check-date"],
                      .date_max_future = options["date-max-future"],
                      .signed_by = std::move(signed_by),
                      .trusted = parse_flag(options["trusted"]).value_or(false),
                      .offset = offset_in(text, trim(uri, "\"")),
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
    SourceEntry entry{.enabled = parse_flag(enabled).value_or(true) && !stanza.words("Types").empty(),
                      .snapshot = std::string(stanza.get("Snapshot")),
                      .check_date = std::string(stanza.get("Check-Date")),
                      .date_max_future = std::string(stanza.get("Date-Max-Future")),
                      .signed_by = find_signed_by(text, stanza),
                      .trusted = parse_flag(stanza.get("Trusted")).value_or(false),
                      .line = stanza.line};
    for (const std::string_view suite : stanza.words("Suites")) {
      entry.suites.push_back(with_architecture(std::string(suite), architecture));
    }
    for (const std::string_view component : stanza.words("Components")) {
      entry.components.emplace_back(component);
    }
    for (const std::string_view uri : stanza.words("URIs")) {
      if (entry.enabled || uri.find(':') != std::string_view::npos) {
        entry.uri = Uri::parse(with_architecture(std::string(uri), architecture));
        entry.offset = offset_in(text, uri);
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
    std::string_view line = trim(take_source_line(rest));
    // apt minds a line that is no URI only once all mirrors before it have failed.
    const std::size_t colon = line.substr(0, line.find_first_of(white_space)).find(':');
    if (colon != 0 && colon != std::string_view::npos && !line.starts_with('#')) {
      const std::size_t offset = offset_in(text, line);
      entries.push_back({.uri = Uri::parse(take_until(line, '\t')), .offset = offset, .line = number});
    }
  }
  return entries;
}

} // namespace spxsign::apt
