// Key generation and signing for SPHINCS-256 (section 2.1 of the paper).
#pragma once

#include "core/crypto/scheme/signing.hpp"
#include "core/crypto/sphincs256/sphincs256.hpp"

namespace spxsign::sphincs256 {

std::unique_ptr<SigningScheme> make_signing(const Sphincs256& scheme);

} // namespace spxsign::sphincs256
