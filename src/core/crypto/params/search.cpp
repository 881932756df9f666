#include "core/crypto/params/search.hpp"

#include "core/crypto/params/security.hpp"

#include <algorithm>
#include <tuple>

namespace spxsign::params {
namespace {

// Within what the address fields hold, so that every set that is found can be run.
constexpr unsigned greatest_tree_height = 30;
constexpr unsigned greatest_fors_height = 28;
constexpr unsigned fewest_fors_trees = 2;
constexpr unsigned most_fors_trees = 64;
constexpr std::uint64_t most_fors_leaves = 1U << 31;
constexpr unsigned tree_index_bits = 64;

/// Adds each way of cutting the hypertree of `set` into layers. Security does not depend on it.
void add_layerings(Parameters set, const Goal& goal, std::vector<Parameters>& sets) {
  for (set.d = 1; set.d <= set.h; ++set.d) {
    if (set.h % set.d != 0 || set.tree_height() > greatest_tree_height ||
        set.h - set.tree_height() > tree_index_bits) {
      continue;
    }
    for (const unsigned w : goal.chain_lengths) {
      set.w = w;
      if (cost_of(set).sign <= goal.most_hashes) {
        sets.push_back(set);
      }
    }
  }
}

/// For each h and a, only the fewest FORS trees that are secure: one more is both larger and slower.
std::vector<Parameters> secure_sets(const Goal& goal) {
  std::vector<Parameters> sets;
  Parameters set{.n = std::max(16U, (goal.bits + 63) / 64 * 8)};
  const auto is_secure_with = [&](unsigned trees) {
    Parameters trial = set;
    trial.k = trees;
    return fors_bits(trial, goal.log2_signatures) >= goal.bits;
  };
  for (set.h = 1; set.h <= tree_index_bits + greatest_tree_height; ++set.h) {
    // A lower FORS tree never needs fewer trees than a taller one, so the search for k goes on from where the
    // last one ended.
    set.k = fewest_fors_trees;
    for (set.a = greatest_fors_height; set.a > 0 && is_secure_with(most_fors_trees); --set.a) {
      while (!is_secure_with(set.k)) {
        ++set.k;
      }
      if (std::uint64_t{set.k} << set.a <= most_fors_leaves) {
        add_layerings(set, goal, sets);
      }
    }
  }
  return sets;
}

} // namespace

std::vector<Parameters> search(const Goal& goal) {
  std::vector<Parameters> sets = secure_sets(goal);
  std::ranges::sort(sets, {}, [](const Parameters& set) {
    return std::tuple(set.signature_size(), cost_of(set).sign, cost_of(set).verify, set.h, set.d, set.a);
  });
  std::vector<Parameters> frontier;
  for (const Parameters& set : sets) {
    if (frontier.empty() || cost_of(set).sign < cost_of(frontier.back()).sign) {
      frontier.push_back(set);
    }
  }
  return frontier;
}

} // namespace spxsign::params
