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
    : FieldReader(as_text(bytes), Reason::malformed, formats.begin()->noun) {
  if (std::ranges::count(formats, file_format(bytes), &Format::type) == 0) {
    throw wrong_file(bytes, formats.begin()->noun);
  }
  if (!as_text(bytes).ends_with('\n')) {
    throw problem("its last line has no end");
  }
}

DocumentReader::DocumentReader(ByteView bytes, const Format& format)
    : DocumentReader(bytes, std::initializer_list<Format>{format}) {
  if (!enter(format)) {
    throw bad_value(format.type);
  }
}

bool DocumentReader::enter(const Format& format) {
  if (!next_is(format.type)) {
    return false;
  }
  set_noun(format.noun);
  field_names_ = format.fields;
  version_ = number(format.type, 1);
  if (version_ > format.version) {
    throw newer_format(format.noun, version_);
  }
  return true;
}

void DocumentReader::finish() {
  if (next_name().starts_with(type_prefix)) {
    throw problem("another document follows it in the same file");
  }
  if (!is_used_up()) {
    // Only a name of ours is quoted. Any other text could be a secret.
    const bool is_field = std::ranges::count(split(field_names_), next_name()) > 0;
    throw problem(concat(is_field ? concat("its field ", next_name()) : "a line", " is out of place"));
  }
}

} // namespace spxsign
