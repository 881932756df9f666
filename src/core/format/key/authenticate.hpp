// Lets a key recognise what it wrote itself.
#pragma once

#include "core/base/bytes.hpp"

namespace spxsign {

using AuthenticationTag = Bytes<32, struct AuthenticationTagTag>;

/// BLAKE2b-256 of `text`, keyed with a hash of the bare secret key.
AuthenticationTag authenticate(ByteView secret_key, std::string_view text);

} // namespace spxsign
