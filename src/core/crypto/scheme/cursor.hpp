// Cuts a key or a signature into its fields.
#pragma once

#include "core/base/bytes.hpp"

namespace spxsign {

/// Takes the first `size` bytes off `rest`. Callers have checked the whole size, so running out is a bug, and
/// traps.
template <class Byte> std::span<Byte> take(std::span<Byte>& rest, std::size_t size) {
  const std::span<Byte> field = rest.first(size);
  rest = rest.subspan(size);
  return field;
}

/// Field number `index` among fields of equal size.
template <class Byte> std::span<Byte> field_at(std::span<Byte> fields, std::size_t index, std::size_t size) {
  return fields.subspan(index * size, size);
}

} // namespace spxsign
