// Keys in a PKCS#11 token: asking for the PIN, signing with one, and making one.
#pragma once

#include "tool/key/holder.hpp"

namespace spxsign {

/// Asks for the PIN only if the token shows no such public key without it.
std::unique_ptr<KeyHolder> open_token_key(Invocation& invocation, const std::string& uri);

/// The key's label is the URI's `object`.
PublicKey make_token_key(const Invocation& invocation, const std::string& uri, const Scheme& scheme);

} // namespace spxsign
