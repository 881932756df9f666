// Having apt check an enrolled source's OpenPGP signatures with the certificates in its keyring.
#pragma once

#include "repo/apt/admin/administration.hpp"
#include "repo/apt/model/sources.hpp"
#include "repo/store/store.hpp"

namespace spxsign::apt {

/// Whether every entry of the suite has `path`, and nothing else, as its Signed-By.
bool is_signed_by(const std::vector<SourceFile>& files, const SuiteAddress& address, const std::string& path);

/// If the keyring of `wanted`, which is enrolled by now, carries certificates: writes their file, and points
/// Signed-By at it in the sources that `wanted` covers. What it may not edit, it asks for in a warning.
void adopt_certificates(const Config& config, const Enrolment& wanted, const TrustStore& store,
                        bool edit_sources, EnrolmentReport& report);

} // namespace spxsign::apt
