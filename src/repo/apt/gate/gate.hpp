// The last check before dpkg, for what never went through the transport.
#pragma once

#include "core/base/error.hpp"
#include "repo/apt/gate/hook.hpp"

#include <functional>

namespace spxsign::apt {

/// Throws unless the signature beside that package holds.
using SignatureCheck = std::function<void(const std::string& package)>;

/// Why packages must not be installed. Empty if all may be.
std::vector<Error> gate_refusals(const HookInput& input, const SignatureCheck& check_signature,
                                 unsigned threads);

} // namespace spxsign::apt
