// A parameter set as `params` sees it, whichever family it is of.
#pragma once

#include "core/crypto/params/cost.hpp"
#include "core/crypto/scheme/scheme.hpp"
#include "tool/cli/json.hpp"
#include "tool/params/plot.hpp"

namespace spxsign {

struct SchemeProfile {
  explicit SchemeProfile(const Scheme& described);

  /// Sizes, parameters and hash calls, as members for --json.
  [[nodiscard]] Json to_json() const;
  /// Classical security, all attacks taken together.
  [[nodiscard]] Curve curve() const;

  const Scheme& scheme;
  /// Whether it is SPHINCS-256 or a variant of it, with HORST where SPHINCS+ has FORS.
  bool has_horst = false;
  slhdsa::Parameters parameters;
  params::Cost cost;
};

Json to_json(const slhdsa::Parameters& parameters, const params::Cost& cost);

/// The name by which `params show`, `raw` and `bench` take a set that has no other.
std::string spelled_out(const slhdsa::Parameters& parameters);

/// "128s-q20" if a set with these parameters is built in, and otherwise empty.
std::string short_name_of(const slhdsa::Parameters& parameters);

} // namespace spxsign
