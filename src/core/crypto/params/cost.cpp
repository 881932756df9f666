#include "core/crypto/params/cost.hpp"

#include "core/crypto/params/security.hpp"

#include <cmath>

namespace spxsign::params {
namespace {

constexpr std::uint64_t tree_calls(unsigned height, std::uint64_t calls_per_leaf) {
  return ((calls_per_leaf + 1) << height) - 1;
}

constexpr std::uint64_t half_chain_calls(const Parameters& set) {
  return std::uint64_t{set.d} * set.len() * (set.w - 1) / 2;
}

} // namespace

Cost cost_of(const Parameters& set) {
  // A chain takes the PRF and w - 1 steps, and T joins the chains. A FORS leaf takes the PRF and F.
  const std::uint64_t tree = tree_calls(set.tree_height(), std::uint64_t{set.len()} * set.w + 1);
  const std::uint64_t fors = set.k * tree_calls(set.a, 2) + 1;
  const std::uint64_t fors_paths = std::uint64_t{set.k} * (1 + set.a) + 1;
  constexpr std::uint64_t randomizer = 1;
  constexpr std::uint64_t message_hash = 1;
  return {.generate = tree,
          .sign = randomizer + message_hash + fors + set.d * tree,
          .verify = message_hash + fors_paths + half_chain_calls(set) + set.d + set.h};
}

Cost cost_of_sphincs256() {
  constexpr Parameters set = sphincs256_set;
  constexpr std::uint64_t l_tree = set.len() - 1;
  constexpr std::uint64_t tree =
      tree_calls(set.tree_height(), std::uint64_t{set.len()} * (set.w - 1) + l_tree);
  constexpr std::uint64_t horst_paths =
      std::uint64_t{set.k} * (1 + sphincs256::horst_cut) + sphincs256::horst_cut_nodes - 1;
  return {.generate = tree,
          .sign = tree_calls(set.a, 1) + set.d * tree,
          .verify = horst_paths + half_chain_calls(set) + set.d * l_tree + set.h};
}

Cost cost_of_gravity(const gravity::Parameters& set) {
  constexpr std::uint64_t l_tree = sphincs256::chain_count - 1;
  constexpr std::uint64_t chains = sphincs256::chain_count * (sphincs256::winternitz - 1);
  constexpr std::uint64_t selection = 1;
  constexpr std::uint64_t randomizer = 1;
  // The verifier computes each node of the PORS tree that has an opened leaf below it.
  double pors_nodes = 0;
  for (unsigned depth = 0; depth <= gravity::pors_height; ++depth) {
    pors_nodes += std::exp2(depth) * (1 - std::pow(1 - 1 / std::exp2(depth), set.k));
  }
  return {.generate = tree_calls(gravity::tree_height + set.c, chains + l_tree),
          .sign = randomizer + selection + tree_calls(gravity::pors_height, 1) +
                  set.d * tree_calls(gravity::tree_height, chains + l_tree),
          .verify = selection + static_cast<std::uint64_t>(pors_nodes) + set.d * (chains / 2 + l_tree) +
                    set.total_height()};
}

} // namespace spxsign::params
