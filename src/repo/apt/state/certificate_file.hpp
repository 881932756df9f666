// The OpenPGP certificates that a keyring carries, kept in a file for apt's Signed-By to name. The file is
// never removed, so a source that names it works without spxsign too.
#pragma once

#include "core/trust/entry.hpp"
#include "repo/apt/model/config.hpp"

namespace spxsign::apt {

/// Named after the keyring's first version, so that a vendor's package can know it. Nothing if the entry is
/// no keyring, or carries no certificates.
std::optional<std::string> certificate_file(const Config& config, const TrustEntry& entry);

/// Brings that file in step with the store's entry. Returns whether it had to be written.
bool renew_certificate_file(const Config& config, const TrustEntry& entry);

} // namespace spxsign::apt
