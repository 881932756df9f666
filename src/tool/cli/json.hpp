// Writes JSON objects.
#pragma once

#include "core/base/time.hpp"

#include <concepts>
#include <string>
#include <vector>

namespace spxsign {

/// An object whose members keep their order. Values: text, truth values, numbers, times (RFC 3339), other
/// objects, and optionals (null) and vectors of any of those.
class Json {
public:
  /// Replaces a member of the same name.
  template <class Value> Json& set(std::string_view name, const Value& value) {
    return put(name, spell(value));
  }
  /// Sets every member of `other`.
  Json& merge(const Json& other);

  /// One line of ASCII. A byte that is not UTF-8 becomes U+FFFD.
  [[nodiscard]] std::string text() const;

private:
  Json& put(std::string_view name, std::string spelled);

  static std::string spell(std::string_view text);
  static std::string spell(double number);
  static std::string spell(Time time) { return spell(format_time(time)); }
  static std::string spell(const Json& object) { return object.text(); }
  template <std::integral Number> static std::string spell(Number number) {
    if constexpr (std::same_as<Number, bool>) {
      return number ? "true" : "false";
    } else {
      return std::to_string(number);
    }
  }
  template <class Value> static std::string spell(const std::optional<Value>& value) {
    return value ? spell(*value) : "null";
  }
  template <class Value> static std::string spell(const std::vector<Value>& values) {
    std::string list;
    for (const Value& value : values) {
      list += (list.empty() ? "" : ",") + spell(value);
    }
    return '[' + list + ']';
  }

  std::vector<std::pair<std::string, std::string>> members_;
};

} // namespace spxsign
