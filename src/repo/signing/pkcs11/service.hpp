// The side of token/protocol.hpp that has the module.
#pragma once

#include "repo/os/file/input.hpp"

namespace spxsign::pkcs11 {

/// Answers requests until they end, then closes the session and unloads the modules.
void answer_requests(const Source& requests, const Sink& answers);

} // namespace spxsign::pkcs11
