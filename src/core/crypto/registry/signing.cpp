#include "core/crypto/registry/signing.hpp"

#include "core/crypto/gravity/signing.hpp"
#include "core/crypto/slhdsa/signing.hpp"
#include "core/crypto/sphincs256/signing.hpp"

namespace spxsign {

std::unique_ptr<const SigningScheme> signing_with(const Scheme& scheme) {
  if (const auto* member = dynamic_cast<const slhdsa::SlhDsa*>(&scheme)) {
    return slhdsa::make_signing(*member);
  }
  if (const auto* member = dynamic_cast<const gravity::Gravity*>(&scheme)) {
    return gravity::make_signing(*member);
  }
  return sphincs256::make_signing(dynamic_cast<const sphincs256::Sphincs256&>(scheme));
}

} // namespace spxsign
