#include "core/format/document/fields.hpp"

#include "core/base/percent.hpp"
#include "core/base/text.hpp"

#include <algorithm>

namespace spxsign {
namespace {

std::optional<std::string> unescape_value(std::string_view spelled) {
  const std::string value = percent_decode(spelled);
  return !value.empty() && escape_value(value) == spelled ? std::optional(value) : std::nullopt;
}

} // namespace

std::string escape_value(std::string_view value) {
  std::string spelled;
  for (std::size_t i = 0; i < value.size();) {
    const auto byte = static_cast<std::uint8_t>(value[i]);
    const std::size_t length = utf8_length(value.substr(i));
    const bool edge_space = byte == ' ' && (i == 0 || i + 1 == value.size());
    const bool special = length == 0 || byte < ' ' || byte == 0x7f || byte == '%' || edge_space;
    const std::string_view character = value.substr(i, std::max<std::size_t>(length, 1));
    special ? spelled.append(percent_encode(
                  character, [](char) { return true; }, HexCase::upper))
            : spelled.append(character);
    i += character.size();
  }
  return spelled;
}

std::string fold_base64(ByteView bytes, std::string_view indent) {
  const std::string encoded = to_base64(bytes);
  std::string lines;
  for (std::size_t i = 0; i < encoded.size(); i += fold_width) {
    lines.append(indent).append(encoded, i, fold_width) += '\n';
  }
  return lines;
}

FieldWriter& FieldWriter::add(std::string_view name, std::string_view value) {
  if (value.empty()) {
    throw Error(Reason::usage, concat("the field ", name, " cannot be empty"),
                "give it a value, or leave it out");
  }
  text_ += concat(name, ": ", escape_value(value), '\n');
  return *this;
}

FieldWriter& FieldWriter::add_base64(std::string_view name, ByteView bytes) {
  text_ += concat(name, ":\n", fold_base64(bytes, " "));
  return *this;
}

FieldReader::FieldReader(std::string_view text, Reason reason, std::string_view noun)
    : rest_(text), reason_(reason), noun_(noun) {
  next_line();
}

std::string_view FieldReader::next_name() const {
  const std::size_t colon = line_.find(':');
  return line_.substr(0, colon == std::string_view::npos ? 0 : colon);
}

void FieldReader::next_line() {
  used_up_ = rest_.empty();
  line_ = take_until(rest_, '\n');
}

std::string_view FieldReader::take(std::string_view name) {
  if (!next_is(name)) {
    throw problem(concat(
        at_end() ? "it ends before the field " : "something else stands in place of the field ", name));
  }
  const std::string_view value = line_.substr(name.size() + 1);
  next_line();
  return value;
}

std::string_view FieldReader::spelled(std::string_view name) {
  const std::string_view value = take(name);
  return value.starts_with(' ') ? value.substr(1) : throw bad_value(name);
}

std::string FieldReader::text(std::string_view name) {
  const std::optional<std::string> value = unescape_value(spelled(name));
  return value ? *value : throw bad_value(name);
}

std::uint64_t FieldReader::number(std::string_view name, std::uint64_t least, std::uint64_t most) {
  const std::optional<std::uint64_t> value = parse_number(spelled(name));
  return value && *value >= least && *value <= most ? *value : throw bad_value(name);
}

Time FieldReader::time(std::string_view name) {
  const std::string_view written = spelled(name);
  const std::optional<Time> value = parse_time(written);
  return value && format_time(*value) == written ? *value : throw bad_value(name);
}

std::string_view FieldReader::one_of(std::string_view name, std::initializer_list<std::string_view> choices) {
  const std::string_view value = spelled(name);
  return std::ranges::count(choices, value) > 0 ? value : throw bad_value(name);
}

std::string_view FieldReader::folded(std::string_view name) {
  if (!take(name).empty()) {
    throw bad_value(name);
  }
  std::string_view lines = line_.substr(0, 0);
  for (std::size_t last = fold_width; line_.starts_with(' '); next_line()) {
    const std::string_view piece = line_.substr(1);
    // It looks only for what base64 lacks, and so takes the same path through any secret.
    const bool has_blank =
        std::ranges::any_of(white_space, [&](char c) { return piece.find(c) != std::string_view::npos; });
    if (last != fold_width || piece.empty() || piece.size() > fold_width || has_blank) {
      throw bad_value(name);
    }
    lines = {lines.data(), line_.data() + line_.size()};
    last = piece.size();
  }
  return lines;
}

Buffer FieldReader::base64(std::string_view name) {
  std::optional<Buffer> bytes = from_base64(folded(name));
  return bytes ? std::move(*bytes) : throw bad_value(name);
}

std::optional<std::string> FieldReader::optional_text(std::string_view name) {
  return next_is(name) ? std::optional(text(name)) : std::nullopt;
}

std::optional<Time> FieldReader::optional_time(std::string_view name) {
  return next_is(name) ? std::optional(time(name)) : std::nullopt;
}

std::vector<std::string> FieldReader::repeated_text(std::string_view name) {
  std::vector<std::string> values;
  while (next_is(name)) {
    values.push_back(text(name));
  }
  return values;
}

Error FieldReader::problem(std::string_view detail) const {
  return {reason_, concat("is damaged as ", noun_, ": ", detail),
          "get a fresh copy from its source or a backup"};
}

Error FieldReader::bad_value(std::string_view name) const {
  return problem(concat("its field ", name, " has a wrong value"));
}

} // namespace spxsign
