// SHA-1 (FIPS 180-4). It is broken, and is here only to show OpenPGP keys by the fingerprints that gpg shows.
#pragma once

#include "core/base/bytes.hpp"

namespace spxsign {

using Sha1Digest = Bytes<20, struct Sha1Tag>;

Sha1Digest sha1(ByteView message);

} // namespace spxsign
