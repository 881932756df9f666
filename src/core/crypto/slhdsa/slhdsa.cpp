#include "core/crypto/slhdsa/slhdsa.hpp"

#include "core/crypto/scheme/cursor.hpp"
#include "core/crypto/slhdsa/fors.hpp"
#include "core/crypto/slhdsa/wots.hpp"

#include <algorithm>

namespace spxsign::slhdsa {

namespace {

SchemeFacts facts_of(const Instance& instance) {
  const Parameters& p = instance.parameters;
  return {.name = instance.name,
          .tier = instance.tier,
          .random_size = std::size_t{3} * p.n,
          .secret_key_size = p.secret_key_size(),
          .public_key_size = p.public_key_size(),
          .signature_size = p.signature_size(),
          .randomizer_size = p.n,
          .takes_context = instance.rules.takes_context,
          .needs_sha512 = p.needs_sha512(),
          .log2_signatures = instance.log2_signatures};
}

} // namespace

SlhDsa::SlhDsa(const Instance& of) : Scheme(facts_of(of)), instance(of) {}

/// Algorithms 20 and 13.
bool SlhDsa::holds(ByteView signature, ByteView public_key, const Message& message, ByteView context,
                   const Engine& engine) const {
  const Parameters& p = instance.parameters;
  const Hashes hashes(instance, *engine.backend, public_key.first(p.n));
  Selection selection =
      select(hashes, take(signature, p.n), public_key, in_context(instance, message, context));
  Buffer node = fors_public_key_from_signature(hashes, selection, take(signature, p.fors_size()));
  for (std::uint32_t layer = 0; layer < p.d; ++layer, selection.ascend(p.tree_height())) {
    xmss_root_from_signature(hashes, {layer, selection.tree}, selection.leaf,
                             take(signature, p.wots_size() + p.path_size()), node);
  }
  return std::ranges::equal(node, public_key.last(p.n));
}

std::unique_ptr<Scheme> make_scheme(const Instance& instance) { return std::make_unique<SlhDsa>(instance); }

} // namespace spxsign::slhdsa
