// GF(32), the field of codex32's characters (BIP 93, "Recovering Secret"). Nothing here branches on a symbol
// or looks one up in a table.
#pragma once

#include "core/base/secret.hpp"

#include <cstdint>

namespace spxsign::codex32 {

/// A polynomial over GF(2) in the low five bits. Sum and difference are both `^`.
using Symbol = std::uint8_t;

inline constexpr unsigned symbol_bits = 5;
inline constexpr unsigned symbol_mask = 31;

constexpr Symbol multiply(Symbol a, Symbol b) {
  constexpr unsigned modulus = 0b101001; // x^5 + x^3 + 1
  unsigned product = 0;
  for (unsigned bit = symbol_bits; bit-- > 0;) {
    product = (product << 1) ^ (modulus & -(product >> (symbol_bits - 1)));
    product ^= a & -((unsigned{b} >> bit) & 1U);
  }
  return static_cast<Symbol>(product);
}

/// a^30, since a^31 = 1. Zero stays zero.
constexpr Symbol invert(Symbol a) {
  Symbol inverse = 1;
  for (unsigned bit = 1; bit < symbol_bits; ++bit) {
    a = multiply(a, a);
    inverse = multiply(inverse, a);
  }
  return inverse;
}

static_assert(invert(2) == 20 && invert(31) == 15, "two entries of the BIP's table of inverses");

/// 0xff if the bytes are equal, and otherwise 0.
inline std::uint8_t mask_if_equal(std::uint8_t a, std::uint8_t b) {
  auto mask = static_cast<std::uint8_t>((static_cast<unsigned>(a ^ b) - 1U) >> 8);
  asm("" : "+r"(mask)); // Keeps the compiler from seeing a boolean here and branching on it.
  return mask;
}

/// Declassifies one bit: whether `value` is zero.
inline bool reveal_if_zero(std::uint8_t value) {
  const std::uint8_t mask = mask_if_equal(value, 0);
  declassify(&mask, sizeof mask);
  return *static_cast<const volatile std::uint8_t*>(&mask) != 0;
}

} // namespace spxsign::codex32
