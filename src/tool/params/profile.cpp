#include "tool/params/profile.hpp"

#include "core/base/text.hpp"
#include "core/crypto/gravity/gravity.hpp"
#include "core/crypto/params/security.hpp"

#include <algorithm>

namespace spxsign {

SchemeProfile::SchemeProfile(const Scheme& described) : scheme(described) {
  if (const slhdsa::Parameters* const set = slhdsa::parameters_of(scheme)) {
    parameters = *set;
    cost = params::cost_of(parameters);
  } else if (const auto* const member = dynamic_cast<const gravity::Gravity*>(&scheme)) {
    few_time = FewTime::pors;
    gravity = member->parameters;
    parameters = {gravity::node_size, gravity.total_height(), gravity.d, gravity::pors_height, gravity.k};
    cost = params::cost_of_gravity(gravity);
  } else {
    few_time = FewTime::horst;
    parameters = params::sphincs256_set;
    cost = params::cost_of_sphincs256();
  }
}

Json SchemeProfile::to_json() const {
  return Json()
      .set("algorithm", scheme.name)
      .set("tier", tier_name(scheme.tier))
      .set("log2_signatures", scheme.log2_signatures)
      .set("public_key_size", scheme.public_key_size)
      .set("secret_key_size", scheme.secret_key_size)
      .set("signature_size", scheme.signature_size)
      .merge(spxsign::to_json(parameters, cost,
                              few_time == FewTime::pors ? Json().set("c", gravity.c) : Json()));
}

Curve SchemeProfile::curve() const {
  const auto bits = [profile = *this](double count) {
    switch (profile.few_time) {
    case FewTime::horst: return params::sphincs256_security(count).classical_bits;
    case FewTime::pors: return params::gravity_security(profile.gravity, count).classical_bits;
    case FewTime::fors: break;
    }
    return params::total_bits(profile.parameters, count);
  };
  return {scheme.name, bits, static_cast<double>(scheme.log2_signatures)};
}

Json to_json(const slhdsa::Parameters& parameters, const params::Cost& cost, const Json& more_parameters) {
  const auto& [n, h, d, a, k, w] = parameters;
  return Json()
      .set("parameters", Json().set("n", n).set("h", h).set("d", d).set("a", a).set("k", k).set("w", w).merge(
                             more_parameters))
      .set("hashes", Json().set("keygen", cost.generate).set("sign", cost.sign).set("verify", cost.verify));
}

std::string spelled_out(const slhdsa::Parameters& parameters) {
  const auto& [n, h, d, a, k, w] = parameters;
  return concat("SPHINCS+-SHA2-n", n, "-h", h, "-d", d, "-a", a, "-k", k, "-w", w);
}

std::string short_name_of(const slhdsa::Parameters& parameters) {
  using Sets = std::span<const slhdsa::ParameterSet>;
  for (const Sets sets :
       {Sets(slhdsa::standard_sets), Sets(slhdsa::limited_sets), Sets(slhdsa::draft_sets)}) {
    if (const auto found = std::ranges::find(sets, parameters, &slhdsa::ParameterSet::parameters);
        found != sets.end()) {
      return std::string(found->name);
    }
  }
  return "";
}

} // namespace spxsign
