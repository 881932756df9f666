// A parameter set as `params` sees it, whichever family it is of.
#pragma once

#include "core/crypto/params/cost.hpp"
#include "core/crypto/scheme/scheme.hpp"
#include "tool/cli/json.hpp"
#include "tool/params/plot.hpp"

namespace spxsign {

/// The few-time keys of SPHINCS+, of SPHINCS-256 and of Gravity-SPHINCS.
enum class FewTime { fors, horst, pors };

struct SchemeProfile {
  explicit SchemeProfile(const Scheme& described);

  /// Sizes, parameters and hash calls, as members for --json.
  [[nodiscard]] Json to_json() const;
  /// Classical security, all attacks taken together.
  [[nodiscard]] Curve curve() const;

  const Scheme& scheme;
  FewTime few_time = FewTime::fors;
  /// Set for PORS.
  gravity::Parameters gravity;
  /// In the terms of SPHINCS+. HORST and PORS take all k secrets from one tree of height a.
  slhdsa::Parameters parameters;
  params::Cost cost;
};

Json to_json(const slhdsa::Parameters& parameters, const params::Cost& cost,
             const Json& more_parameters = {});

/// The name by which `params show`, `raw` and `bench` take a set that has no other.
std::string spelled_out(const slhdsa::Parameters& parameters);

/// "128s-q20" if a set with these parameters is built in, and otherwise empty.
std::string short_name_of(const slhdsa::Parameters& parameters);

} // namespace spxsign
