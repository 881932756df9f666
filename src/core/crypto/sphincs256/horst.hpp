// HORST few-time signatures (section 2 of the paper).
#pragma once

#include "core/crypto/sphincs256/hashes.hpp"

namespace spxsign::sphincs256 {

/// The leaves that a signature of this digest opens.
Numbers opened_leaves(ByteView digest);

/// Computes the root from the nodes of height `horst_cut`, all of which a signature holds.
void root_from_cut(const Hashes& hashes, ByteView cut_nodes, MutableBytes root);

/// Writes the root that a signature leads to. False if any opening does not lead to its published node.
[[nodiscard]] bool horst_root_from_signature(const Hashes& hashes, ByteView signature, ByteView digest,
                                             MutableBytes root);

} // namespace spxsign::sphincs256
