// Finds the half of a scheme that makes keys and signatures.
#pragma once

#include "core/crypto/scheme/signing.hpp"

#include <memory>

namespace spxsign {

/// Cheap to make. The scheme must outlive the result.
std::unique_ptr<const SigningScheme> signing_with(const Scheme& scheme);

} // namespace spxsign
