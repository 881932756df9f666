// The two functions that take a secret key (FIPS 205, sections 4.1 and 11).
#pragma once

#include "core/crypto/slhdsa/hashes.hpp"

namespace spxsign::slhdsa {

/// PRF: replaces copies of SK.seed by the secret values of these addresses. In every family, it is the F of
/// the simple instances.
inline void prf(const Hashes& hashes, const Address& address, Rows seeds, std::size_t count) {
  hashes.plain_f(address, seeds, count);
}

/// PRF_msg: writes R, which is public.
void randomize(const Hashes& hashes, ByteView sk_prf, ByteView randomizer, const Message& message,
               MutableBytes r);

} // namespace spxsign::slhdsa
