#include "tool/trust/signers.hpp"

#include "core/base/text.hpp"
#include "tool/cli/log_place.hpp"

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

std::string logged_text(const Verified& verified) {
  const std::optional<Inclusion>& inclusion = verified.signings().front().inclusion;
  return inclusion ? "; " + place_text(inclusion->place) : "";
}

Json logged_json(const Verified& verified) {
  const std::optional<Inclusion>& inclusion = verified.signings().front().inclusion;
  return inclusion ? Json().set("log", place_json(inclusion->place)) : Json();
}

} // namespace spxsign
