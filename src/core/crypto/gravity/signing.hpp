// Key generation and signing for Gravity-SPHINCS.
#pragma once

#include "core/crypto/gravity/gravity.hpp"
#include "core/crypto/scheme/signing.hpp"

#include <memory>

namespace spxsign::gravity {

/// The top tree of its keys is the cached tree: each height from left to right, the leaves first, without
/// the root.
std::unique_ptr<SigningScheme> make_signing(const Gravity& scheme);

/// Not secure. It runs all the code of the real sets, whose keys take too long for a self-test.
inline constexpr Parameters test_set = {"Gravity-SPHINCS-test", 24, 2, 1, 0};

} // namespace spxsign::gravity
