// The parameter sets of Gravity-SPHINCS (Aumasson and Endignoux, 2017).
#pragma once

#include "core/crypto/sphincs256/parameters.hpp"

#include <array>
#include <string_view>

namespace spxsign::gravity {

// Nodes, Winternitz keys and subtrees have the sizes of SPHINCS-256.
using sphincs256::node_size;
using sphincs256::node_words;
using sphincs256::path_size;
using sphincs256::tree_height;
using sphincs256::wots_size;

inline constexpr unsigned pors_height = 16;

struct Parameters {
  std::string_view name;
  unsigned k = 0; ///< secrets that a signature opens, from 16 to 32
  unsigned d = 0; ///< layers of subtrees
  unsigned c = 0; ///< height of the cached tree, whose leaves are the roots of the top layer
  /// A key may make 2 to this power signatures.
  unsigned log2_signatures = 0;

  [[nodiscard]] constexpr unsigned total_height() const { return c + d * tree_height; }
  /// The longest octopus has the paths apart until the height with 32 nodes, and then needs the rest of
  /// those.
  [[nodiscard]] constexpr std::size_t most_octopus_nodes() const { return k * (pors_height - 5) + (32 - k); }
  [[nodiscard]] constexpr std::size_t signature_size(std::size_t octopus_nodes) const {
    return (1 + k + octopus_nodes + c) * node_size + d * (wots_size + path_size);
  }
};

inline constexpr std::array<Parameters, 3> sets = {{
    {"Gravity-SPHINCS-S", 24, 1, 10, 10},
    {"Gravity-SPHINCS-M", 32, 7, 15, 50},
    {"Gravity-SPHINCS-L", 28, 10, 14, 64},
}};

static_assert(sets[0].signature_size(sets[0].most_octopus_nodes()) == 12128);
static_assert(sets[2].signature_size(sets[2].most_octopus_nodes()) == 34400);

} // namespace spxsign::gravity
