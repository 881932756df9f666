// An archive's own OpenPGP keys, and checking its signatures with gpgv or sqv.
#pragma once

#include "core/format/keyring/certificates.hpp"
#include "repo/publish/proposal.hpp"

namespace spxsign {

/// From a file that is binary or armored. Throws if it has none.
std::vector<OpenPgpCertificate> read_certificates(const std::string& path);

/// Before countersigning: throws unless a key in one of `keyrings`, binary or armored, signed this very
/// release.
void check_openpgp(const SuiteFolder& suite, const Release& release,
                   const std::vector<std::string>& keyrings);

/// Says so if apt would refuse the release's OpenPGP signature under the `certificates` that a keyring
/// carries, and which of their keys expire soon.
void check_carried_certificates(const Proposal& proposal, const Buffer& certificates, Advice& advice);

} // namespace spxsign
