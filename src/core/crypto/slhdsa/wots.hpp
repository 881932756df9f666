// WOTS+ one-time keys and the XMSS trees whose leaves they are (FIPS 205, sections 5 and 6).
#pragma once

#include "core/crypto/slhdsa/hashes.hpp"
#include "core/crypto/tree/chains.hpp"

namespace spxsign::slhdsa {

/// Lines 1 to 7 of Algorithm 7. The standard shifts the checksum only to cut these same digits from bytes.
Digits wots_digits(const Parameters& p, ByteView message);

/// The function that `Chains` calls to move the chains of this leaf's key on by one position.
inline auto one_step(const Hashes& hashes, TreeAddress address, std::uint32_t leaf) {
  return [&hashes, address, leaf](Rows nodes, PerItem chain, unsigned position, std::size_t count) {
    hashes.chain(address.with(AddressType::wots_hash, same(leaf), chain, same(position)), nodes, 1, count);
  };
}

/// Algorithm 11: replaces `message` by the root that a signature of it leads to.
void xmss_root_from_signature(const Hashes& hashes, TreeAddress address, std::uint32_t leaf,
                              ByteView signature, MutableBytes message);

} // namespace spxsign::slhdsa
