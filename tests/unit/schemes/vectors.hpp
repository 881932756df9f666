// Published test vectors, from the folder that $SPXSIGN_VECTORS names.
#pragma once

#include "core/base/bytes.hpp"

#include <map>
#include <string>

namespace spxsign::test {

/// A JSON object with every value as text. The elements of a list are joined, and null is empty.
struct Record {
  std::map<std::string, std::string, std::less<>> fields;

  [[nodiscard]] bool has(std::string_view name) const { return fields.contains(name); }
  [[nodiscard]] const std::string& text(const std::string& name) const { return fields.at(name); }
  [[nodiscard]] std::uint64_t number(const std::string& name) const { return std::stoull(text(name)); }
  [[nodiscard]] std::size_t size(const std::string& name) const { return std::stoul(text(name)); }
  /// From hexadecimal. Empty if there is no such field.
  [[nodiscard]] Buffer bytes(const std::string& name) const;
};

/// The object or the list of objects at a JSON pointer, such as "/stages/F". Never empty.
/// Without the folder this ends the program as skipped, so tests that call it are hidden from a plain run.
std::vector<Record> records(const std::string& file, const std::string& pointer);

/// SHA-256 in hexadecimal, computed by libsodium.
std::string sha256_hex(ByteView bytes);

} // namespace spxsign::test
