// The parameters of SPHINCS-256 (Bernstein et al., "SPHINCS: practical stateless hash-based signatures",
// Table 1).
#pragma once

#include <cstddef>

namespace spxsign::sphincs256 {

inline constexpr std::size_t node_size = 32;
inline constexpr std::size_t node_words = node_size / 4;
inline constexpr std::size_t digest_size = 64;
inline constexpr std::size_t index_size = 8;
inline constexpr std::size_t masks_size = 32 * node_size;

inline constexpr unsigned layer_count = 12;
inline constexpr unsigned tree_height = 5;
inline constexpr unsigned total_height = layer_count * tree_height;

inline constexpr unsigned winternitz = 16;
inline constexpr std::size_t chain_count = 67;
inline constexpr unsigned ltree_height = 7;
inline constexpr std::size_t wots_size = chain_count * node_size;
inline constexpr std::size_t path_size = tree_height * node_size;

inline constexpr unsigned horst_height = 16;
inline constexpr std::size_t horst_openings = 32;
/// A signature holds all nodes of this height, so its paths end there.
inline constexpr unsigned horst_cut = 10;
inline constexpr std::size_t horst_cut_nodes = std::size_t{1} << (horst_height - horst_cut);
inline constexpr std::size_t opening_size = (1 + horst_cut) * node_size;
inline constexpr std::size_t horst_size = horst_cut_nodes * node_size + horst_openings * opening_size;

inline constexpr std::size_t secret_key_size = node_size + masks_size + node_size;
inline constexpr std::size_t public_key_size = masks_size + node_size;
inline constexpr std::size_t signature_size =
    node_size + index_size + horst_size + layer_count * (wots_size + path_size);

/// The number of signatures for which the paper claims 128 bits against a quantum computer.
inline constexpr unsigned log2_signatures = 50;

static_assert(secret_key_size == 1088 && public_key_size == 1056 && signature_size == 41000);

} // namespace spxsign::sphincs256
