#include "core/params/search.hpp"

#include "core/params/security.hpp"

#include <algorithm>
#include <tuple>

namespace spxsign::params {
namespace {

// An address has 32 bits for a leaf of a tree or of all FORS trees, and 64 are used for the tree.
constexpr unsigned greatest_tree_height = 26;
constexpr unsigned greatest_fors_height = 26;
constexpr unsigned most_fors_trees = 64;
constexpr unsigned tree_index_bits = 64;

/// Adds each way of cutting the hypertree of `shape` into layers. Security does not depend on it.
void add_layerings(Shape shape, const Goal& goal, std::vector<Shape>& shapes) {
  for (shape.d = 1; shape.d <= shape.h; ++shape.d) {
    if (shape.h % shape.d != 0 || shape.tree_height() > greatest_tree_height ||
        shape.h - shape.tree_height() > tree_index_bits) {
      continue;
    }
    for (const unsigned w : goal.chain_lengths) {
      shape.w = w;
      if (cost_of(shape).sign <= goal.most_hashes) {
        shapes.push_back(shape);
      }
    }
  }
}

/// For each h and a, only the fewest FORS trees that are secure: one more is both larger and slower.
std::vector<Shape> secure_shapes(const Goal& goal) {
  std::vector<Shape> shapes;
  Shape shape{.n = std::max(16U, (goal.bits + 63) / 64 * 8)};
  const auto is_secure_with = [&](unsigned trees) {
    Shape trial = shape;
    trial.k = trees;
    return fors_bits(trial, goal.log2_signatures) >= goal.bits;
  };
  for (shape.h = 1; shape.h <= tree_index_bits + greatest_tree_height; ++shape.h) {
    // Lower trees never need fewer of them, so the count carries over.
    shape.k = 1;
    for (shape.a = greatest_fors_height; shape.a > 0 && is_secure_with(most_fors_trees); --shape.a) {
      while (!is_secure_with(shape.k)) {
        ++shape.k;
      }
      add_layerings(shape, goal, shapes);
    }
  }
  return shapes;
}

} // namespace

std::vector<Shape> search(const Goal& goal) {
  std::vector<Shape> shapes = secure_shapes(goal);
  std::ranges::sort(shapes, {}, [](const Shape& shape) {
    return std::tuple(shape.signature_size(), cost_of(shape).sign, shape);
  });
  std::vector<Shape> frontier;
  for (const Shape& shape : shapes) {
    if (frontier.empty() || cost_of(shape).sign < cost_of(frontier.back()).sign) {
      frontier.push_back(shape);
    }
  }
  return frontier;
}

} // namespace spxsign::params
