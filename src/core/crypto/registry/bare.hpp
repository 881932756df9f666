// Signatures as other implementations exchange them. A statement fixes the length of its signature, so a
// scheme whose signatures vary in length fills them up with zeros. The bare form has none.
#pragma once

#include "core/crypto/scheme/scheme.hpp"

namespace spxsign {

/// `signature` is one that was just made. Throws Reason::fault if it has to be verified, and does not hold.
Buffer bare_signature(const Scheme& scheme, ByteView public_key, const Message& message, Buffer signature,
                      const Engine& engine);

/// As Scheme::verify.
bool verify_bare(const Scheme& scheme, ByteView public_key, const Message& message, ByteView context,
                 ByteView signature, const Engine& engine);

bool varies_in_length(const Scheme& scheme);

} // namespace spxsign
