// The six numbers that make a SPHINCS+ parameter set, and the sizes that follow (FIPS 205, section 11).
#pragma once

#include <bit>
#include <compare>
#include <cstddef>

namespace spxsign::params {

struct Shape {
  unsigned n = 0; ///< bytes in a hash
  unsigned h = 0; ///< height of the hypertree
  unsigned d = 0; ///< its layers
  unsigned a = 0; ///< height of a FORS tree
  unsigned k = 0; ///< FORS trees
  unsigned w = 0; ///< length of a WOTS+ chain

  [[nodiscard]] constexpr unsigned tree_height() const { return h / d; }
  [[nodiscard]] constexpr unsigned chains() const {
    const auto lg_w = static_cast<unsigned>(std::countr_zero(w));
    const unsigned len1 = (8 * n + lg_w - 1) / lg_w;
    return len1 + (static_cast<unsigned>(std::bit_width(len1 * (w - 1))) - 1) / lg_w + 1;
  }
  [[nodiscard]] constexpr std::size_t digest_size() const {
    return (k * a + 7) / 8 + (h - tree_height() + 7) / 8 + (tree_height() + 7) / 8;
  }
  [[nodiscard]] constexpr std::size_t signature_size() const {
    return std::size_t{n} * (1 + k * (a + 1) + h + d * chains());
  }

  auto operator<=>(const Shape&) const = default;
};

} // namespace spxsign::params
