// PORS few-time signatures. Their authentication paths are merged into an "octopus", which holds no node
// that the verifier can compute.
#pragma once

#include "core/crypto/gravity/hashes.hpp"

namespace spxsign::gravity {

/// A node that the verifier has, and that it joins with its sibling.
struct Join {
  unsigned height = 0;
  std::uint32_t position = 0;
  /// If not, the verifier has the sibling too, which is then the right one of the two.
  bool needs_sibling = false;
};

/// All that follows from R and the message's digest.
struct Selection {
  Selection(const Parameters& p, const Hashes& hashes, ByteView r, ByteView digest);

  /// Of the PORS key, and of the Winternitz key that signs its root.
  std::uint64_t index = 0;
  /// The leaves to open, in rising order.
  std::vector<std::uint32_t> positions;
  /// From the lowest height up, and from left to right, which is also the order of the octopus.
  std::vector<Join> joins;
  std::size_t octopus_nodes = 0;
};

Node pors_root_from_signature(const Hashes& hashes, const Selection& selection, ByteView secrets,
                              ByteView octopus);

} // namespace spxsign::gravity
