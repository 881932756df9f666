// Guards against faults. One in a lower tree gives a valid signature that leaks the key (Castelnovi,
// Martinelli and Prest, "Grafting trees"), so verifying the result is not enough: it has to be computed
// twice.
#pragma once

#include "core/base/error.hpp"
#include "core/crypto/scheme/signing.hpp"

namespace spxsign {

enum class Redundancy {
  none,        ///< computed once
  repeat,      ///< computed twice and compared
  independent, ///< the same, on two different back ends
};

/// Reason::fault. `what` is such as "two computations of the key differ".
Error computation_fault(std::string_view what);

KeyPair generate_checked(const Scheme& scheme, ByteView random, Redundancy redundancy, const Engine& engine);

/// Verifies the signature too, whatever the redundancy.
Buffer sign_checked(const Scheme& scheme, const KeyPair& key, ByteView message, ByteView context,
                    ByteView randomizer, Redundancy redundancy, const Engine& engine);

} // namespace spxsign
