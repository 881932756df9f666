// Section 2.1 of the paper. Where the authors' code differs from it, in the order of fields and in what the
// digest covers, this follows the code, since that is what other implementations accept.
#include "core/crypto/sphincs256/sphincs256.hpp"

#include "core/crypto/hash/blake.hpp"
#include "core/crypto/scheme/cursor.hpp"
#include "core/crypto/sphincs256/horst.hpp"
#include "core/crypto/sphincs256/wots.hpp"

#include <algorithm>

namespace spxsign::sphincs256 {

namespace {

SchemeFacts facts_of(Variant variant) {
  return {.name = variant == Variant::chacha    ? "SPHINCS-256"
                  : variant == Variant::simpira ? "SPHINCS-256-Simpira"
                                                : "SPHINCS-256-Haraka",
          .tier = variant == Variant::chacha ? Tier::primary : Tier::research,
          .random_size = secret_key_size,
          .secret_key_size = secret_key_size,
          .public_key_size = public_key_size,
          .signature_size = signature_size,
          .log2_signatures = log2_signatures};
}

} // namespace

KeyAddress address_on(unsigned layer, std::uint64_t index) {
  const std::uint64_t number = index >> (layer % layer_count * tree_height);
  return {layer, number >> tree_height, static_cast<std::uint32_t>(number % (1U << tree_height))};
}

Digest digest_of(const simd::Backend& backend, ByteView r, ByteView public_key, const Message& message) {
  Blake512 hash(backend);
  hash.update(r);
  hash.update(public_key);
  message([&](ByteView piece) { hash.update(piece); });
  Digest digest{};
  hash.finish(digest);
  return digest;
}

Sphincs256::Sphincs256(Variant variant) : Scheme(facts_of(variant)), variant_(variant) {}

Hashes Sphincs256::hashes_on(const Engine& engine, ByteView masks) const {
  return {*engine.backend, functions_of(variant_, *engine.backend), masks};
}

bool Sphincs256::holds(ByteView signature, ByteView public_key, const Message& message, ByteView /*context*/,
                       const Engine& engine) const {
  const ByteView r = take(signature, node_size);
  const auto index = load_word<std::endian::little, std::uint64_t>(take(signature, index_size));
  if (index >> total_height != 0) {
    return false; // The authors' verifier ignores these bits, which gives each signature 15 twins.
  }
  const Hashes hashes = hashes_on(engine, public_key.first(masks_size));
  std::array<std::uint8_t, node_size> node{};
  if (!horst_root_from_signature(hashes, take(signature, horst_size),
                                 digest_of(*engine.backend, r, public_key, message), node)) {
    return false;
  }
  const MaskedTree tree_hash(hashes, first_tree_mask_pair);
  for (unsigned layer = 0; layer < layer_count; ++layer) {
    wots_leaf_from_signature(hashes, take(signature, wots_size), node);
    climb(tree_hash, node, address_on(layer, index).leaf, take(signature, path_size));
  }
  return std::ranges::equal(node, public_key.last(node_size));
}

const simd::MaskedHash& functions_of(Variant variant, const simd::Backend& backend) {
  switch (variant) {
  case Variant::simpira: return backend.aes.simpira;
  case Variant::haraka: return backend.aes.haraka;
  case Variant::chacha: break;
  }
  return backend.chacha;
}

std::unique_ptr<Scheme> make_scheme(Variant variant) { return std::make_unique<Sphincs256>(variant); }

} // namespace spxsign::sphincs256
