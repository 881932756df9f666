// Known answers, which show that this build computes what other implementations compute on this machine.
#pragma once

#include "core/base/error.hpp"
#include "core/crypto/scheme/scheme.hpp"

namespace spxsign {

/// The key comes from `test_pattern(random_size)`. It signs `test_pattern(200)` with the randomizer
/// `test_pattern(randomizer_size)` and, if the scheme takes one, the context `test_pattern(7)`.
struct KnownAnswer {
  std::string_view scheme;
  /// The first half of the SHA-256 of the public key and the signature.
  std::string_view digest;
};

/// Byte i is (size + i * i) mod 251.
Buffer test_pattern(std::size_t size);

/// Quick schemes of this build, which between them use every kernel at every size of node.
std::vector<KnownAnswer> known_answers();

/// Whether the key and the signature are the known ones, and the signature holds for its own message only.
bool reproduces(const KnownAnswer& answer, const Engine& engine);

/// The error for a known answer that an engine did not reproduce.
Error selftest_failure(const KnownAnswer& answer, const Engine& engine);

/// One engine for each back end that this CPU can run, fastest first.
std::vector<Engine> all_engines(unsigned threads = 1);

/// Throws Reason::fault unless every back end reproduces the known answer that uses the kernels of `scheme`.
void require_selftest(const Scheme& scheme);

} // namespace spxsign
