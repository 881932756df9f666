// Members of the SPHINCS+ family that are named by their parameters. No key file may name one.
#pragma once

#include "core/crypto/slhdsa/instances.hpp"

namespace spxsign::slhdsa {

/// See `find_or_spell_scheme`.
std::optional<Instance> spelled_instance(std::string_view name);

} // namespace spxsign::slhdsa
