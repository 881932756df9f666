#include "core/format/document/fields.hpp"

#include "core/base/percent.hpp"
#include "core/base/text.hpp"

#include <algorithm>

namespace spxsign {
namespace {

constexpr std::string_view blanks = " \t";

std::optional<std::string> unescape_value(std::string_view spelled) {
  const std::string value = percent_decode(spelled);
  return !value.empty() && escape_value(value) == spelled ? std::optional(value) : std::nullopt;
}

/// Looks only for what ends a run of base64, so that it takes the same path through any secret.
bool could_be_base64(std::string_view line) {
  return std::ranges::none_of(std::string_view(":-,.'\""),
                              [&](char c) { return line.find(c) != std::string_view::npos; });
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
    spelled += percent_encode(character, [&](char) { return special; }, HexCase::upper);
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
    : reason_(reason), noun_(noun) {
  restart(text);
}

void FieldReader::restart(std::string_view text) {
  rest_ = text;
  skip_line();
}

std::string_view FieldReader::next_name() const {
  const std::size_t colon = line_.find(':');
  return line_.substr(0, colon == std::string_view::npos ? 0 : colon);
}

void FieldReader::skip_line() {
  after_gap_ = false;
  while ((line_ = trim(take_until(rest_, '\n'), blanks)).empty() && !rest_.empty()) {
    after_gap_ = true;
  }
}

std::string_view FieldReader::take(std::string_view name) {
  if (!next_is(name)) {
    throw problem(concat(
        at_end() ? "it ends before the field " : "something else stands in place of the field ", name));
  }
  const std::string_view value = trim(line_.substr(name.size() + 1), blanks);
  skip_line();
  return value;
}

std::string FieldReader::text(std::string_view name) {
  const std::optional<std::string> value = unescape_value(take(name));
  return value ? *value : throw bad_value(name);
}

std::uint64_t FieldReader::number(std::string_view name, std::uint64_t least, std::uint64_t most) {
  const std::optional<std::uint64_t> value = parse_number(take(name));
  return value && *value >= least && *value <= most ? *value : throw bad_value(name);
}

Time FieldReader::time(std::string_view name) {
  const std::string_view spelled = take(name);
  const std::optional<Time> value = parse_time(spelled);
  return value && format_time(*value) == spelled ? *value : throw bad_value(name);
}

std::string_view FieldReader::one_of(std::string_view name, std::initializer_list<std::string_view> choices) {
  const std::string_view value = take(name);
  return std::ranges::count(choices, value) > 0 ? value : throw bad_value(name);
}

std::string_view FieldReader::folded(std::string_view name) {
  std::string_view value = take(name);
  // The value ends with its first short line, so that a greeting below it is left alone.
  for (std::size_t last = value.empty() ? fold_width : value.size();
       last >= fold_width && !at_end() && could_be_base64(line_) && (!after_gap_ || line_.size() % 4 == 0);
       skip_line()) {
    value = {value.empty() ? line_.data() : value.data(), line_.data() + line_.size()};
    last = line_.size();
  }
  return value;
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
