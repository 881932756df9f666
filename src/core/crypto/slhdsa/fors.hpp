// FORS few-time signatures (FIPS 205, section 8).
#pragma once

#include "core/crypto/slhdsa/message.hpp"

namespace spxsign::slhdsa {

/// One tree's part of a signature: a secret value and its authentication path.
inline std::size_t opening_size(const Parameters& p) { return p.fors_size() / p.k; }

/// The public key, from the roots of all trees.
Buffer compress_roots(const Hashes& hashes, TreeAddress address, std::uint32_t key_pair, ByteView roots);

/// Algorithm 17.
Buffer fors_public_key_from_signature(const Hashes& hashes, const Selection& selection, ByteView signature);

} // namespace spxsign::slhdsa
