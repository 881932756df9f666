// Who signed something that was verified, in words and in JSON.
#pragma once

#include "core/trust/decision.hpp"
#include "tool/cli/json.hpp"

namespace spxsign {

/// The keys whose signatures counted.
std::vector<std::string> signer_fingerprints(const Verified& verified);
std::string signers_text(const Verified& verified);
/// Where the first of those signatures is in a log, for the end of a result. Both are empty without a log
/// policy.
std::string logged_text(const Verified& verified);
Json logged_json(const Verified& verified);

} // namespace spxsign
