#include "core/format/document/document.hpp"

#include "core/base/text.hpp"
#include "core/format/document/identify.hpp"

#include <algorithm>

namespace spxsign {

FieldWriter Format::start() const { return FieldWriter().add(type, version); }

Extensions read_extensions(FieldReader& fields) {
  Extensions extensions;
  const auto is_next = [&](std::string_view name) {
    return name.size() > 2 && name.starts_with("X-") &&
           std::ranges::all_of(name, [](char c) { return c > ' ' && c <= '~'; }) &&
           (extensions.empty() || extensions.back().first < name);
  };
  while (is_next(fields.next_name())) {
    const std::string name(fields.next_name());
    extensions.emplace_back(name, fields.text(name));
  }
  return extensions;
}

DocumentReader::DocumentReader(ByteView bytes, std::initializer_list<Format> formats)
    : FieldReader("", Reason::malformed, formats.begin()->noun), text_(bytes) {
  const std::string type = file_format(bytes);
  if (std::ranges::count(formats, type, &Format::type) == 0) {
    throw wrong_file(bytes, formats.begin()->noun);
  }
  for (const Format& format : formats) {
    names_.push_back(format.type);
    std::ranges::copy(split(format.fields), std::back_inserter(names_));
  }
  const std::string_view text = trim(text_.view().substr(text_.view().find(type + ": ")));
  if (text.find('\n') == std::string_view::npos) {
    restored_ = restore_lines(trim(text, "\"'"));
  }
  restart(restored_.empty() ? text : as_text(restored_.view()));
}

DocumentReader::DocumentReader(ByteView bytes, const Format& format)
    : DocumentReader(bytes, std::initializer_list<Format>{format}) {
  if (!enter(format)) {
    throw bad_value(format.type);
  }
}

bool DocumentReader::enter(const Format& format) {
  skip_surroundings();
  if (!next_is(format.type)) {
    return false;
  }
  set_noun(format.noun);
  version_ = number(format.type, 1);
  if (version_ > format.version) {
    throw newer_format(format.noun, version_);
  }
  return true;
}

void DocumentReader::finish() {
  skip_surroundings();
  if (!at_end()) {
    throw problem("another document follows it in the same file");
  }
}

void DocumentReader::skip_surroundings() {
  for (; !at_end() && !next_name().starts_with(type_prefix); skip_line()) {
    if (std::ranges::count(names_, next_name()) > 0) {
      throw problem(concat("its field ", next_name(), " is out of place"));
    }
  }
}

/// A CI secret may have its line ends as spaces, as a backslash and an n, or not at all.
SecretBuffer DocumentReader::restore_lines(std::string_view line) const {
  const bool spelled_out = line.find("\\n") != std::string_view::npos;
  SecretBuffer lines(2 * line.size());
  const MutableBytes out = lines.span();
  std::size_t size = 0;
  while (!line.empty()) {
    const auto starts_field = [&](std::string_view name) {
      return line.size() > name.size() && line[name.size()] == ':' && line.starts_with(name);
    };
    const auto field = spelled_out ? names_.end() : std::ranges::find_if(names_, starts_field);
    const bool line_end = line.starts_with("\\n") || (spelled_out && line.starts_with("\\r"));
    const std::size_t length = line_end ? 2 : field != names_.end() ? field->size() : 1;
    if (line_end || field != names_.end()) {
      out[size++] = '\n';
    }
    if (!line_end) {
      std::ranges::copy(as_bytes(line.substr(0, length)), out.subspan(size).begin());
      size += length;
    }
    line.remove_prefix(length);
  }
  lines.truncate(size);
  return lines;
}

} // namespace spxsign
