// Releases that the cast has signed.
#pragma once

#include "core/format/release/signing.hpp"
#include "unit/trust/cast.hpp"

#include <map>

namespace spxsign::test {

/// Dated that day of January 2027. `today` is the 15th, at 08:00.
inline Release release_of(int day_of_month, std::string_view more = "") {
  return Release::parse(concat("Origin: Acme\nSuite: stable\nCodename: alpha\nDate: Fri, ", day_of_month,
                               " Jan 2027 08:00:00 UTC\n", more));
}

/// The keys 5 and 6, of which `needed` must sign a release.
inline Trust trusting_vendor(std::size_t needed = 1, const Revoked& revoked = {}) {
  Keyring keyring{.current = first_version(), .revoked = revoked};
  keyring.current.signers_needed[Kind::release] = needed;
  return trusting(keyring);
}

/// Signing is slow, so each statement is signed once.
inline Signatures signatures_of(const Release& release, const std::vector<std::size_t>& signers,
                                const ReleaseTerms& terms = {}) {
  static std::map<std::string, Block> made;
  Signatures signatures;
  for (const std::size_t by : signers) {
    const Statement statement = release_statement(release, key(by), terms, today);
    if (!made.contains(statement.text())) {
      made[statement.text()] = signer(by).sign(statement, Engine::preferred());
    }
    signatures.blocks.push_back(made[statement.text()]);
  }
  return signatures;
}

} // namespace spxsign::test
