// The masked chains and tree nodes of SPHINCS-256 (section 2 of its paper), for the F and H of its variants.
#pragma once

#include "simd/generic/group.hpp"

namespace spxsign::simd {
namespace {

/// `Hash::enter` converts nodes to the layout that suits that hash, and `Hash::leave` converts them back. In
/// between, `mask`, `f` and `h` work on them. So a chain converts its layout once, however many steps it
/// takes.
template <class Hash, class Lanes>
void masked_chain(Rows nodes, const u32* masks, size_t steps, size_t count) {
  Lanes::for_groups(count, [&]<size_t Width>(Group<Width> group) {
    Vector<u32, Width> node[8];
    group.template get_all<8>(node, nodes);
    Hash::enter(node);
    for (size_t step = 0; step < steps; ++step) {
      Hash::mask(node, masks + 8 * step);
      Hash::f(node);
    }
    Hash::leave(node);
    group.template put_all<8>(nodes, node);
  });
}

template <class Hash, class Lanes>
void masked_parents(Rows nodes, Rows pairs, const u32* mask, size_t count) {
  Lanes::for_groups(count, [&]<size_t Width>(Group<Width> group) {
    Vector<u32, Width> pair[16];
    group.template get_all<16>(pair, pairs);
    SPX_UNROLL for (size_t side = 0; side < 16; side += 8) {
      Hash::enter(pair + side);
      Hash::mask(pair + side, mask + side);
    }
    Hash::h(pair);
    Hash::leave(pair);
    group.template put_all<8>(nodes, pair);
  });
}

template <class Hash, class Lanes>
constexpr MaskedHash masked_hash = {masked_chain<Hash, Lanes>, masked_parents<Hash, Lanes>};

} // namespace
} // namespace spxsign::simd
