// "Name: value" lines in a fixed order, which all of our formats are made of.
#pragma once

#include "core/base/encoding.hpp"
#include "core/base/error.hpp"
#include "core/base/time.hpp"

namespace spxsign {

/// The one spelling of a value: %XX for %, control bytes, spaces at either end, and invalid UTF-8.
std::string escape_value(std::string_view value);

inline constexpr std::size_t fold_width = 64;
/// Base64 in lines of that width, each after `indent`.
std::string fold_base64(ByteView bytes, std::string_view indent);

class FieldWriter {
public:
  FieldWriter& add(std::string_view name, std::string_view value);
  FieldWriter& add(std::string_view name, std::uint64_t number) { return add(name, std::to_string(number)); }
  FieldWriter& add(std::string_view name, Time time) { return add(name, format_time(time)); }
  template <std::size_t N, class Tag> FieldWriter& add(std::string_view name, const Bytes<N, Tag>& value) {
    return add(name, to_hex(value));
  }
  template <class Value> FieldWriter& add(std::string_view name, const std::optional<Value>& value) {
    return value ? add(name, *value) : *this;
  }
  FieldWriter& add_base64(std::string_view name, ByteView bytes);

  [[nodiscard]] const std::string& text() const { return text_; }

private:
  std::string text_;
};

/// A cursor over lines, which takes each value in the one spelling that FieldWriter gives it. Errors never
/// quote a value, which could be secret.
class FieldReader {
public:
  /// `noun` is for errors: "a public key".
  FieldReader(std::string_view text, Reason reason, std::string_view noun);

  /// At the end of the text, or at an empty line.
  [[nodiscard]] bool at_end() const { return line_.empty(); }
  /// The text before the current line's colon; empty if it has none.
  [[nodiscard]] std::string_view next_name() const;
  [[nodiscard]] bool next_is(std::string_view name) const { return next_name() == name; }

  /// The value as it is spelled, and not copied.
  std::string_view spelled(std::string_view name);
  std::string text(std::string_view name);
  std::uint64_t number(std::string_view name, std::uint64_t least = 0, std::uint64_t most = INT64_MAX);
  Time time(std::string_view name);
  std::string_view one_of(std::string_view name, std::initializer_list<std::string_view> choices);
  template <class Value> Value hex(std::string_view name) {
    const std::string_view digits = spelled(name);
    const std::optional<Value> value = parse_hex<Value>(digits);
    return value && to_hex(*value) == digits ? *value : throw bad_value(name);
  }
  /// The lines of base64 below the name, not decoded.
  std::string_view folded(std::string_view name);
  Buffer base64(std::string_view name);

  std::optional<std::string> optional_text(std::string_view name);
  std::optional<Time> optional_time(std::string_view name);
  std::vector<std::string> repeated_text(std::string_view name);

  /// "is damaged as NOUN: `detail`".
  [[nodiscard]] Error problem(std::string_view detail) const;
  [[nodiscard]] Error bad_value(std::string_view name) const;

protected:
  [[nodiscard]] bool is_used_up() const { return used_up_; }
  void set_noun(std::string_view noun) { noun_ = noun; }

private:
  void next_line();
  /// What follows the colon.
  std::string_view take(std::string_view name);

  std::string_view line_;
  std::string_view rest_;
  bool used_up_ = false;
  Reason reason_;
  std::string_view noun_;
};

} // namespace spxsign
