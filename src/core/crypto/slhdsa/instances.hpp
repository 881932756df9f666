// The members of the SPHINCS+ family: a parameter set, a hash family and the rules of one version.
#pragma once

#include "core/crypto/scheme/scheme.hpp"
#include "core/crypto/slhdsa/parameters.hpp"

namespace spxsign::slhdsa {

enum class Family { sha2, shake, haraka };

/// What differs between FIPS 205 and round 3.1 of SPHINCS+.
struct Rules {
  /// A zero byte and a context string are put before the message (FIPS 205, section 10.2.1).
  bool takes_context = false;
  /// The FORS indices start at the highest bit of the digest's first byte, not at its lowest.
  bool big_endian_indices = false;
  /// The inputs of F, H and T are masked.
  bool robust = false;

  bool operator==(const Rules&) const = default;
};

inline constexpr Rules fips205 = {.takes_context = true, .big_endian_indices = true};
inline constexpr Rules round3_simple = {};
inline constexpr Rules round3_robust = {.robust = true};

struct Instance {
  std::string name;
  Tier tier = Tier::research;
  Parameters parameters;
  unsigned log2_signatures = 0;
  Family family = Family::sha2;
  Rules rules;
};

Instance make_instance(Tier tier, Family family, const ParameterSet& set, Rules rules);

/// The standard tier, the limited one, and the research tier if it is built.
std::vector<Instance> named_instances();

} // namespace spxsign::slhdsa
