// The parameter sets of SLH-DSA and SPHINCS+, with the names of FIPS 205, section 11.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <string_view>

namespace spxsign {
class Scheme;
}

namespace spxsign::slhdsa {

struct Parameters {
  unsigned n = 0;  ///< bytes in a node
  unsigned h = 0;  ///< height of the hypertree
  unsigned d = 0;  ///< its layers
  unsigned a = 0;  ///< height of a FORS tree
  unsigned k = 0;  ///< FORS trees
  unsigned w = 16; ///< positions in a Winternitz chain, a power of two

  bool operator==(const Parameters&) const = default;

  /// h', the height of one tree of the hypertree.
  [[nodiscard]] constexpr unsigned tree_height() const { return h / d; }

  /// Above security category 1, SHA-256 is too short to hash a message or several nodes (section 11.2).
  [[nodiscard]] constexpr bool needs_sha512() const { return n > 16; }

  // Section 5.
  [[nodiscard]] constexpr unsigned log2_w() const { return static_cast<unsigned>(std::countr_zero(w)); }
  [[nodiscard]] constexpr unsigned len1() const { return (8 * n + log2_w() - 1) / log2_w(); }
  [[nodiscard]] constexpr unsigned len2() const {
    return (static_cast<unsigned>(std::bit_width(len1() * (w - 1))) - 1) / log2_w() + 1;
  }
  [[nodiscard]] constexpr unsigned len() const { return len1() + len2(); }

  // The three parts of the message digest (section 9.2), and their sum m.
  [[nodiscard]] constexpr std::size_t fors_digest_size() const { return (k * a + 7) / 8; }
  [[nodiscard]] constexpr std::size_t tree_index_size() const { return (h - tree_height() + 7) / 8; }
  [[nodiscard]] constexpr std::size_t leaf_index_size() const { return (tree_height() + 7) / 8; }
  [[nodiscard]] constexpr std::size_t digest_size() const {
    return fors_digest_size() + tree_index_size() + leaf_index_size();
  }

  [[nodiscard]] constexpr std::size_t fors_size() const { return std::size_t{n} * k * (a + 1); }
  [[nodiscard]] constexpr std::size_t wots_size() const { return std::size_t{n} * len(); }
  [[nodiscard]] constexpr std::size_t path_size() const { return std::size_t{n} * tree_height(); }
  [[nodiscard]] constexpr std::size_t signature_size() const {
    return n + fors_size() + d * (wots_size() + path_size());
  }
  [[nodiscard]] constexpr std::size_t public_key_size() const { return std::size_t{2} * n; }
  [[nodiscard]] constexpr std::size_t secret_key_size() const { return std::size_t{4} * n; }
};

struct ParameterSet {
  std::string_view name;
  Parameters parameters;
  /// A key may make 2 to this power signatures.
  unsigned log2_signatures = 0;
};

/// FIPS 205, Table 2. Round 3.1 of SPHINCS+ has the same.
inline constexpr std::array<ParameterSet, 6> standard_sets = {{
    {"128s", {16, 63, 7, 12, 14}, 64},
    {"128f", {16, 66, 22, 6, 33}, 64},
    {"192s", {24, 63, 7, 14, 17}, 64},
    {"192f", {24, 66, 22, 8, 33}, 64},
    {"256s", {32, 64, 8, 14, 22}, 64},
    {"256f", {32, 68, 17, 9, 35}, 64},
}};

/// Kölbl and Philipoom, "A note on SPHINCS+ parameter sets", Tables 1, 5 and 6.
inline constexpr std::array<ParameterSet, 18> limited_sets = {{
    {"128s-q10", {16, 15, 1, 18, 7}, 10},
    {"128s-q20", {16, 18, 1, 24, 6}, 20},
    {"128s-q30", {16, 32, 2, 19, 7}, 30},
    {"128f-q10", {16, 12, 2, 10, 15}, 10},
    {"128f-q20", {16, 20, 4, 10, 17}, 20},
    {"128f-q30", {16, 30, 6, 9, 19}, 30},
    {"192s-q10", {24, 19, 1, 23, 8}, 10},
    {"192s-q20", {24, 20, 1, 21, 10}, 20},
    {"192s-q30", {24, 36, 2, 21, 9}, 30},
    {"192f-q10", {24, 12, 2, 10, 24}, 10},
    {"192f-q20", {24, 25, 5, 9, 25}, 20},
    {"192f-q30", {24, 30, 5, 10, 26}, 30},
    {"256s-q10", {32, 18, 1, 25, 10}, 10},
    {"256s-q20", {32, 19, 1, 21, 14}, 20},
    {"256s-q30", {32, 36, 2, 20, 13}, 30},
    {"256f-q10", {32, 12, 2, 11, 29}, 10},
    {"256f-q20", {32, 24, 4, 9, 36}, 20},
    {"256f-q30", {32, 30, 5, 10, 36}, 30},
}};

/// NIST SP 800-230, the initial public draft of April 2026.
inline constexpr std::array<ParameterSet, 3> draft_sets = {{
    {"128-24", {16, 22, 1, 24, 6, 4}, 24},
    {"192-24", {24, 21, 1, 25, 9, 8}, 24},
    {"256-24", {32, 21, 1, 25, 12, 4}, 24},
}};

static_assert(standard_sets[0].parameters.signature_size() == 7856);
static_assert(standard_sets[5].parameters.signature_size() == 49856);
static_assert(limited_sets[1].parameters.signature_size() == 3264);

/// Null for a scheme of another family.
const Parameters* parameters_of(const Scheme& scheme);

} // namespace spxsign::slhdsa
