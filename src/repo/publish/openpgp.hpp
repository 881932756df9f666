// Checks an archive's own OpenPGP signature, with gpgv, before it is countersigned.
#pragma once

#include "repo/publish/suite.hpp"

namespace spxsign {

/// Throws unless a key in one of `keyrings`, binary or armored, signed this very release.
void check_openpgp(const SuiteFolder& suite, const Release& release,
                   const std::vector<std::string>& keyrings);

} // namespace spxsign
