// Key generation and signing for the SPHINCS+ family.
#pragma once

#include "core/crypto/scheme/signing.hpp"
#include "core/crypto/slhdsa/slhdsa.hpp"

namespace spxsign::slhdsa {

std::unique_ptr<SigningScheme> make_signing(const SlhDsa& scheme);

} // namespace spxsign::slhdsa
