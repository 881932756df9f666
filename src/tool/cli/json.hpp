// Writes JSON objects.
#pragma once

#include "core/base/time.hpp"

#include <concepts>
#include <memory>
#include <string>
#include <vector>

namespace spxsign {

/// An object whose members keep their order. Values: text, truth values, numbers, times (RFC 3339), other
/// objects, and optionals (null) and vectors of any of those.
class Json {
public:
  Json();
  Json(const Json& other);
  Json& operator=(Json other);
  ~Json();

  /// Replaces a member of the same name.
  template <class Value> Json& set(std::string_view name, const Value& value) { return put(name, of(value)); }
  /// Sets every member of `other`.
  Json& merge(const Json& other);

  /// One line of ASCII. Bytes that are not UTF-8 become U+FFFD.
  [[nodiscard]] std::string text() const;

private:
  /// The library's value, whose header is too slow to compile more than once.
  struct Tree;
  explicit Json(Tree tree);

  Json& put(std::string_view name, Json value);

  static Json null();
  static Json truth(bool value);
  static Json whole(std::int64_t number);
  static Json whole(std::uint64_t number);
  static Json list(const std::vector<Json>& elements);

  static Json of(std::string_view text);
  static Json of(double number);
  static Json of(Time time) { return of(format_time(time)); }
  static Json of(const Json& object) { return object; }
  template <std::integral Number> static Json of(Number number) {
    if constexpr (std::same_as<Number, bool>) {
      return truth(number);
    } else {
      return whole(std::conditional_t<std::signed_integral<Number>, std::int64_t, std::uint64_t>{number});
    }
  }
  template <class Value> static Json of(const std::optional<Value>& value) {
    return value ? of(*value) : null();
  }
  template <class Value> static Json of(const std::vector<Value>& values) {
    std::vector<Json> elements;
    elements.reserve(values.size());
    for (const Value& value : values) {
      elements.push_back(of(value));
    }
    return list(elements);
  }

  std::unique_ptr<Tree> tree_;
};

} // namespace spxsign
