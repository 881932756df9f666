// The published cases of key generation and signing, of every family, in one form.
#pragma once

#include "core/crypto/scheme/scheme.hpp"
#include "unit/schemes/vectors.hpp"

namespace spxsign::test {

struct SigningCase {
  const Scheme* scheme = nullptr;
  Record record;
  Buffer random;
  Buffer public_key;

  /// Whether the default run reproduces it on this engine, or leaves that to the slow suite.
  [[nodiscard]] bool is_quick_on(const Engine& engine) const;
  /// Checks the keys and, if the case has a message, the signature.
  void reproduce(const Engine& engine) const;
};

const std::vector<SigningCase>& signing_cases();

} // namespace spxsign::test
