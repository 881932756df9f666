// SHA-256 and SHA-512 (FIPS 180-4) over a stream.
#pragma once

#include "core/base/bytes.hpp"

namespace spxsign {

using Sha256Digest = Bytes<32, struct Sha256Tag>;
using Sha512Digest = Bytes<64, struct Sha512Tag>;

// class Sha256, class Sha512: default-constructible and copyable, with
//   void update(ByteView);  Digest finish();  static Digest of(ByteView);

} // namespace spxsign
