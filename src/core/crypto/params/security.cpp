#include "core/crypto/params/security.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace spxsign::params {
namespace {

/// A sum of terms that are given as their log2, since they are far outside the range of a double.
class LogSum {
public:
  void add(double term) {
    const double larger = std::max(sum_, term);
    if (std::isfinite(larger)) {
      sum_ = larger + std::log2(1 + std::exp2(std::min(sum_, term) - larger));
    }
  }
  [[nodiscard]] double log2() const { return sum_; }

private:
  double sum_ = -std::numeric_limits<double>::infinity();
};

/// log2 of (1 - (1 - 2^-a)^uses)^k: each of the k selected secrets was disclosed by one of `uses` signatures.
double all_disclosed(const Parameters& set, double uses) {
  return set.k * std::log2(-std::expm1(uses * std::log1p(-std::exp2(-static_cast<double>(set.a)))));
}

/// The same for the k different positions of PORS, of which each signature discloses k in one tree. Both
/// terms are upper bounds: the first as if no two signatures overlapped, the second as if the positions were
/// independent.
double all_disclosed(const gravity::Parameters& set, double uses) {
  constexpr double leaves = 1 << gravity::pors_height;
  double within_union = 0;
  for (unsigned i = 0; i < set.k; ++i) {
    within_union += std::log2(std::max(0.0, uses * set.k - i) / (leaves - i));
  }
  return std::min(within_union, set.k * std::log2(-std::expm1(uses * std::log1p(-(set.k / leaves)))));
}

/// -log2 of the mean of `all_disclosed`, if the signatures fall at random on 2^height few-time keys.
template <class Set> double few_time_bits(const Set& set, unsigned height, double log2_signatures) {
  // From this mean on, the spread of a key's uses moves the result by less than 0.01 bit.
  constexpr double narrow_mean = 1 << 19;
  constexpr double deviations_below = 8;
  constexpr double negligible_bits = 40;

  const double signatures = std::round(std::exp2(log2_signatures));
  const double mean = std::ldexp(signatures, -static_cast<int>(height));
  if (mean >= narrow_mean) {
    return std::abs(all_disclosed(set, mean));
  }
  // The number of uses of one key is binomially distributed. Each weight is computed from the one
  // before, and the sum is divided by their total at the end, which avoids binomial coefficients of 2^64. The
  // terms rise to one peak and then only fall, so the sum can stop once they are negligible.
  const double odds = 1 / (std::exp2(height) - 1);
  LogSum weights;
  LogSum chance;
  double weight = 0;
  for (auto r = static_cast<long>(std::max(0.0, mean - deviations_below * std::sqrt(mean)));; ++r) {
    const auto uses = static_cast<double>(r);
    const double term = weight + all_disclosed(set, uses);
    weights.add(weight);
    chance.add(term);
    if (uses >= signatures || (uses > mean && term < chance.log2() - negligible_bits)) {
      return std::max(0.0, weights.log2() - chance.log2());
    }
    weight += std::log2(odds * (signatures - uses) / (uses + 1));
  }
}

} // namespace

double fors_bits(const Parameters& set, double log2_signatures) {
  return few_time_bits(set, set.h, log2_signatures);
}

GravitySecurity gravity_security(const gravity::Parameters& set, double log2_signatures) {
  constexpr double collision_bits = 8.0 * gravity::node_size / 2;
  const double pors = few_time_bits(set, set.total_height(), log2_signatures);
  return {.pors_bits = pors,
          .classical_bits = std::min(pors, collision_bits),
          .quantum_bits = std::min(pors / 2, collision_bits)};
}

double total_bits(const Parameters& set, double log2_signatures) {
  LogSum chance;
  chance.add(-8.0 * set.n);
  chance.add(-fors_bits(set, log2_signatures));
  return std::max(0.0, -chance.log2());
}

double horst_reuse_chance(unsigned uses, double log2_signatures) {
  // Each of the 2^h keys signs a Poisson number of times.
  const double log2_mean = log2_signatures - sphincs256_set.h;
  const double one_key =
      uses * log2_mean - (std::exp2(log2_mean) + std::lgamma(uses + 1.0)) / std::numbers::ln2;
  return std::min(0.0, sphincs256_set.h + one_key);
}

double horst_bits(unsigned uses) {
  constexpr double k = sphincs256_set.k;
  return std::max(0.0, k * (sphincs256_set.a - std::log2(uses * k)));
}

Sphincs256Security sphincs256_security(double log2_signatures) {
  constexpr Parameters set = sphincs256_set;
  constexpr double hash_bits = 8.0 * set.n;
  // By then the signatures could have disclosed every secret of the key.
  constexpr unsigned most_uses = (1U << set.a) / set.k;

  auto uses = static_cast<unsigned>(std::clamp<double>(std::exp2(log2_signatures - set.h), 1, most_uses));
  while (uses < most_uses && uses < std::exp2(log2_signatures) &&
         horst_reuse_chance(uses + 1, log2_signatures) > negligible_reuse_chance) {
    ++uses;
  }
  // Many targets make a classical preimage search cheaper, but no known quantum one.
  return {.uses = uses,
          .classical_bits = std::min(horst_bits(uses), hash_bits - set.h),
          .quantum_bits = std::min(horst_bits(uses), hash_bits) / 2};
}

} // namespace spxsign::params
