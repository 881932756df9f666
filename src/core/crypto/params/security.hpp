// What a forgery costs, in bits, once a key has made q signatures. These are generic attacks on ideal hashes.
#pragma once

#include "core/crypto/gravity/parameters.hpp"
#include "core/crypto/slhdsa/parameters.hpp"
#include "core/crypto/sphincs256/parameters.hpp"

namespace spxsign::params {

using slhdsa::Parameters;

/// -log2 of the chance that a message selects only FORS secrets that are already disclosed (Bernstein et al.,
/// "The SPHINCS+ Signature Framework"). It counts classical hash queries, and may be above 8n.
double fors_bits(const Parameters& set, double log2_signatures);

/// Adds the chance of a preimage of the hash to that of `fors_bits`, so it is always below 8n.
double total_bits(const Parameters& set, double log2_signatures);

struct GravitySecurity {
  /// As `fors_bits`, and a lower bound.
  double pors_bits = 0;
  /// The cheaper of that and of a collision, which breaks Gravity-SPHINCS but no other scheme here.
  double classical_bits = 0;
  /// Grover's search halves the first. Like the designers, this expects no gain in finding collisions, since
  /// the faster quantum searches need as much memory as they save time.
  double quantum_bits = 0;
};

GravitySecurity gravity_security(const gravity::Parameters& set, double log2_signatures);

/// SPHINCS-256, described with the parameters of SPHINCS+: `k` secrets are taken from one HORST tree of
/// height `a`.
inline constexpr Parameters sphincs256_set{.n = sphincs256::node_size,
                                           .h = sphincs256::total_height,
                                           .d = sphincs256::layer_count,
                                           .a = sphincs256::horst_height,
                                           .k = sphincs256::horst_openings,
                                           .w = sphincs256::winternitz};

// The rest follows section 3.2 of Bernstein et al., "SPHINCS: practical stateless hash-based signatures".

/// log2 of the chance that some HORST key of SPHINCS-256 has signed `uses` times.
double horst_reuse_chance(unsigned uses, double log2_signatures);

/// The classical cost of a forgery under a HORST key that has signed `uses` times. Grover's search halves it.
double horst_bits(unsigned uses);

/// A reuse less likely than this is left out of account, as in the paper's example for 2^60 signatures.
inline constexpr double negligible_reuse_chance = -30;

struct Sphincs256Security {
  /// How often the busiest HORST key may have signed.
  unsigned uses = 0;
  /// The cheaper of forging under that key and of a preimage for one of 2^h targets.
  double classical_bits = 0;
  double quantum_bits = 0;
};

Sphincs256Security sphincs256_security(double log2_signatures);

} // namespace spxsign::params
