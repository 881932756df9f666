#include "core/params/cost.hpp"

#include "core/params/security.hpp"

namespace spxsign::params {
namespace {

constexpr std::uint64_t tree_calls(unsigned height, std::uint64_t calls_per_leaf) {
  return ((calls_per_leaf + 1) << height) - 1;
}

constexpr std::uint64_t half_chain_calls(const Shape& shape) {
  return std::uint64_t{shape.d} * shape.chains() * (shape.w - 1) / 2;
}

} // namespace

Cost cost_of(const Shape& shape) {
  // A chain takes the PRF and w - 1 steps, and T joins the chains. A FORS leaf takes the PRF and F.
  const std::uint64_t tree = tree_calls(shape.tree_height(), std::uint64_t{shape.chains()} * shape.w + 1);
  const std::uint64_t fors = shape.k * tree_calls(shape.a, 2) + 1;
  const std::uint64_t fors_paths = std::uint64_t{shape.k} * (1 + shape.a) + 1;
  constexpr std::uint64_t randomizer = 1;
  constexpr std::uint64_t message_hash = 1;
  return {.generate = tree,
          .sign = randomizer + message_hash + fors + shape.d * tree,
          .verify = message_hash + fors_paths + half_chain_calls(shape) + shape.d + shape.h};
}

Cost cost_of_sphincs256() {
  constexpr Shape shape = sphincs256_shape;
  // A signature carries the whole of this level of the HORST tree, and paths up to it (the paper's 2.1).
  constexpr unsigned carried_level = 6;
  constexpr std::uint64_t l_tree = shape.chains() - 1;
  constexpr std::uint64_t tree =
      tree_calls(shape.tree_height(), std::uint64_t{shape.chains()} * (shape.w - 1) + l_tree);
  constexpr std::uint64_t horst_paths =
      std::uint64_t{shape.k} * (1 + shape.a - carried_level) + tree_calls(carried_level, 0);
  return {.generate = tree,
          .sign = tree_calls(shape.a, 1) + shape.d * tree,
          .verify = horst_paths + half_chain_calls(shape) + shape.d * l_tree + shape.h};
}

} // namespace spxsign::params
