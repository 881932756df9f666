#include "core/crypto/slhdsa/prf.hpp"

#include "core/crypto/hash/sha2.hpp"
#include "core/crypto/slhdsa/message.hpp"

namespace spxsign::slhdsa {

namespace {

/// FIPS 198-1, for a key shorter than a block.
template <class Hash>
void hmac(const simd::Backend& backend, ByteView key, ByteView prefix, const Message& message,
          MutableBytes out) {
  const auto keyed = [&](std::uint8_t padding) {
    Secret<std::array<std::uint8_t, Hash::block_size>> block;
    std::ranges::copy(key, block->begin());
    for (std::uint8_t& byte : *block) {
      byte ^= padding;
    }
    Hash hash(backend);
    hash.update(*block);
    return hash;
  };
  Hash inner = keyed(0x36);
  absorb(inner, {prefix}, message);
  Hash outer = keyed(0x5c);
  outer.update(inner.finish().bytes);
  std::copy_n(outer.finish().bytes.begin(), out.size(), out.begin());
}

} // namespace

void randomize(const Hashes& hashes, ByteView sk_prf, ByteView randomizer, const Message& message,
               MutableBytes r) {
  if (hashes.instance.family != Family::sha2) {
    sponge_of(hashes, {sk_prf, randomizer}, message, r);
  } else if (hashes.parameters.needs_sha512()) {
    hmac<Sha512>(hashes.backend, sk_prf, randomizer, message, r);
  } else {
    hmac<Sha256>(hashes.backend, sk_prf, randomizer, message, r);
  }
  declassify(r.data(), r.size());
}

} // namespace spxsign::slhdsa
