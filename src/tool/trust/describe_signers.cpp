// The part of describe.hpp that a verifier needs.
#include "core/base/text.hpp"
#include "tool/trust/describe.hpp"

namespace spxsign {

std::vector<std::string> signer_fingerprints(const Verified& verified) {
  std::vector<std::string> fingerprints;
  for (const Verified::Signing& signing : verified.signings()) {
    fingerprints.push_back(to_hex(signing.key.fingerprint()));
  }
  return fingerprints;
}

std::string signers_text(const Verified& verified) {
  std::vector<std::string> signers;
  for (const Verified::Signing& signing : verified.signings()) {
    signers.push_back(signing.key.describe());
  }
  return join(signers, " and ");
}

} // namespace spxsign
