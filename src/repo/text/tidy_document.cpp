#include "core/base/text.hpp"
#include "core/format/document/identify.hpp"
#include "core/format/document/secret_writer.hpp"
#include "core/format/key/public_key.hpp"
#include "core/format/keyring/keyring_file.hpp"
#include "repo/text/plain_text.hpp"
#include "repo/text/tidy.hpp"

#include <algorithm>

namespace spxsign {
namespace {

using Formats = std::initializer_list<Format>;
using TextSink = std::function<void(std::string_view)>;

constexpr std::string_view line_blanks = " \t";

/// We write these with their base64 on the lines below. It follows the name if line ends were lost.
constexpr std::array<std::string_view, 5> base64_fields{"OpenPGP", "Public-Key", "Release", "Secret",
                                                        "Signature"};

/// A CI variable may have its line ends as spaces, as a backslash and an n, or not at all.
SecretBuffer restore_lines(std::string_view line, Formats formats) {
  std::vector<std::string_view> names;
  for (const Format& format : formats) {
    names.push_back(format.type);
    std::ranges::copy(split(format.fields), std::back_inserter(names));
  }
  const bool spelled_out = line.find("\\n") != std::string_view::npos;
  SecretWriter lines(2 * line.size());
  while (!line.empty()) {
    const auto starts_field = [&](std::string_view name) {
      return line.size() > name.size() && line[name.size()] == ':' && line.starts_with(name);
    };
    const auto field = spelled_out ? names.end() : std::ranges::find_if(names, starts_field);
    const bool line_end = line.starts_with("\\n") || (spelled_out && line.starts_with("\\r"));
    const std::size_t length = line_end ? 2 : field != names.end() ? field->size() : 1;
    lines.add(line_end || field != names.end() ? "\n" : "");
    lines.add(line_end ? "" : line.substr(0, length));
    line.remove_prefix(length);
  }
  return lines.finish();
}

/// Steps through the lines that are not empty, without the blanks around them.
struct LooseLines {
  explicit LooseLines(std::string_view text) : rest(text) { next(); }

  void next() {
    after_gap = false;
    while ((line = trim(take_until(rest, '\n'), line_blanks)).empty() && !rest.empty()) {
      after_gap = true;
    }
  }

  /// The text before the colon. Empty if there is none.
  [[nodiscard]] std::string_view name() const {
    const std::size_t colon = line.find(':');
    return line.substr(0, colon == std::string_view::npos ? 0 : colon);
  }

  /// Empty at the end.
  std::string_view line;
  std::string_view rest;
  bool after_gap = false;
};

/// Looks only for characters that base64 lacks, so that it takes the same path through any secret.
bool could_be_base64(std::string_view line) {
  return std::ranges::none_of(std::string_view(":-,.'\""),
                              [&](char c) { return line.find(c) != std::string_view::npos; });
}

/// Folds the base64 that starts with `first` anew. It ends with its first short line, so that a greeting
/// below it is left alone.
void copy_base64(std::string_view first, LooseLines& lines, const TextSink& out) {
  std::size_t column = 0;
  const auto add = [&](std::string_view text) {
    while (!(text = trim(text, line_blanks)).empty()) {
      std::string_view piece = text.substr(0, fold_width - column);
      piece = piece.substr(0, std::min(piece.find(' '), piece.find('\t')));
      out(column == 0 ? "\n " : "");
      out(piece);
      column = (column + piece.size()) % fold_width;
      text.remove_prefix(piece.size());
    }
  };
  add(first);
  for (std::size_t last = first.empty() ? fold_width : first.size();
       last >= fold_width && !lines.line.empty() && could_be_base64(lines.line) &&
       (!lines.after_gap || lines.line.size() % 4 == 0);
       lines.next()) {
    add(lines.line);
    last = lines.line.size();
  }
}

/// A line that is no field is copied as it is, and the parser refuses it.
void copy_field(LooseLines& lines, const TextSink& out) {
  const std::string_view line = lines.line;
  const std::string_view name = lines.name();
  const std::string_view value = trim(line.substr(name.size() + 1), line_blanks);
  lines.next();
  if (name.empty()) {
    out(line);
  } else if (value.empty() || std::ranges::count(base64_fields, name) > 0) {
    out(line.substr(0, name.size() + 1));
    copy_base64(value, lines, out);
  } else {
    out(name);
    out(": ");
    out(value);
  }
  out("\n");
}

/// Copies the document that starts at `lines` as far as its last field, and skips the text after that.
void copy_document(LooseLines& lines, Formats formats, const TextSink& out) {
  const auto* const format = std::ranges::find(formats, lines.name(), &Format::type);
  const std::vector<std::string_view> known = split(format == formats.end() ? "" : format->fields);
  const char* last_field = lines.line.data();
  LooseLines ahead = lines;
  for (ahead.next(); !ahead.line.empty() && !ahead.name().starts_with(type_prefix); ahead.next()) {
    if (known.empty() ? !ahead.name().empty() : std::ranges::count(known, ahead.name()) > 0) {
      last_field = ahead.line.data();
    }
  }
  // Formats after the first can gain fields. The parser must see one that we do not know, to refuse it.
  const bool may_grow = !lines.line.ends_with('1');
  const auto is_later_field = [&] {
    const std::string_view name = lines.name();
    return name.starts_with("X-") ||
           (may_grow && !lines.after_gap && !name.empty() && !name.starts_with(type_prefix) &&
            name.find(' ') == std::string_view::npos);
  };
  while (!lines.line.empty() && (lines.line.data() <= last_field || is_later_field())) {
    copy_field(lines, out);
  }
  lines = ahead;
}

} // namespace

std::string saved_format(ByteView start) {
  return file_format(
      as_bytes(PlainText::as_far_as_valid(start.first(std::min(start.size(), identifying_start))).view()));
}

SecretBuffer tidy_document(ByteView saved, std::initializer_list<Format> formats) {
  const PlainText plain(saved);
  const std::string type = file_format(as_bytes(plain.view()));
  if (type.empty() || type == signature_type) {
    return SecretBuffer::copy_of(as_bytes(plain.view()));
  }
  std::string_view text = trim(plain.view().substr(plain.view().find(type + ": ")));
  SecretBuffer restored;
  if (text.find('\n') == std::string_view::npos) {
    restored = restore_lines(trim(text, "\"'"), formats);
    text = as_text(restored.view());
  }
  const auto copy_all = [&](const TextSink& out) {
    for (LooseLines lines(text); !lines.line.empty();) {
      copy_document(lines, formats, out);
    }
  };
  // Guarded memory cannot grow, so the first pass only measures.
  std::size_t size = 0;
  copy_all([&](std::string_view piece) { size += piece.size(); });
  SecretWriter tidied(size);
  copy_all([&](std::string_view piece) { tidied.add(piece); });
  return tidied.finish();
}

SecretBuffer tidy_trust_file(ByteView saved) {
  return saved_format(saved) == signature_type
             ? SecretBuffer::copy_of(tidy_signatures(saved))
             : tidy_document(saved, {public_key_format, keyring_format, revocation_format});
}

SecretBuffer read_document(const InputFile& file, std::size_t limit, const Format& format) {
  return concerning(file.path(), [&] { return tidy_document(file.read_all(limit, format.noun), {format}); });
}

} // namespace spxsign
