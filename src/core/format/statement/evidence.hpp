// What may stand after a block without being signed, such as a log's proof that it holds the statement.
#pragma once

#include "core/format/document/fields.hpp"

namespace spxsign {

/// Anyone may add, change or strip it, so it counts only by what it proves itself.
struct Evidence {
  /// Says how to read `data`. A reader passes over a type that it does not know.
  std::string type;
  Buffer data;

  bool operator==(const Evidence&) const = default;

  /// Takes one off the start of `rest`, if one stands there in its one spelling.
  static std::optional<Evidence> take(std::string_view& rest);
  /// With the empty line that ends it. It is all text, so that nothing in it can pass for a block.
  [[nodiscard]] std::string text() const;
};

} // namespace spxsign
