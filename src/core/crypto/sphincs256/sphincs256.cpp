// Section 2.1 of the paper. Where the authors' code differs from it, in the order of fields and in what the
// digest covers, this follows the code, since that is what other implementations accept.
#include "core/crypto/sphincs256/sphincs256.hpp"

#include "core/crypto/hash/blake.hpp"
#include "core/crypto/scheme/cursor.hpp"
#include "core/crypto/sphincs256/horst.hpp"
#include "core/crypto/sphincs256/wots.hpp"

#include <algorithm>
#include <optional>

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

/// A signature on its way up the hypertree.
struct Ascent {
  std::size_t claim;
  std::uint64_t index;
  /// The root that it has reached, and its layers above that.
  std::array<std::uint8_t, node_size> node;
  ByteView layers;
};

/// Nothing if the signature fails before it gets to the hypertree.
std::optional<Ascent> check_horst(const Hashes& hashes, ByteView public_key, const Claim& claim,
                                  std::size_t number) {
  ByteView signature = claim.signature;
  if (signature.size() != signature_size) {
    return std::nullopt;
  }
  const ByteView r = take(signature, node_size);
  const auto index = load_word<std::endian::little, std::uint64_t>(take(signature, index_size));
  if (index >> total_height != 0) {
    return std::nullopt; // The authors' verifier ignores these bits, which gives each signature 15 twins.
  }
  const ByteView horst = take(signature, horst_size);
  Ascent ascent{number, index, {}, signature};
  const Digest digest = digest_of(hashes.backend, r, public_key, claim.message);
  return horst_root_from_signature(hashes, horst, digest, ascent.node) ? std::optional(ascent) : std::nullopt;
}

void climb_layer(const Hashes& hashes, unsigned layer, std::span<Ascent> ascents) {
  Digits digits;
  Buffer wots;
  Buffer paths;
  Numbers leaves(ascents.size());
  wots.reserve(ascents.size() * wots_size);
  for (std::size_t i = 0; Ascent & ascent : ascents) {
    append(digits, wots_digits(ascent.node));
    append(wots, take(ascent.layers, wots_size));
    append(paths, take(ascent.layers, path_size));
    leaves[i++] = address_on(layer, ascent.index).leaf;
  }
  const Batch nodes(2 * node_words, ascents.size());
  wots_leaves_from_signatures(hashes, digits, wots, nodes.rows());
  climb(MaskedTree(hashes, first_tree_mask_pair), nodes.rows(), std::move(leaves), paths, tree_height);
  for (std::size_t i = 0; i < ascents.size(); ++i) {
    get_item(nodes.rows(), i, ascents[i].node);
  }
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

bool Sphincs256::holds(ByteView signature, ByteView public_key, const Message& message, ByteView context,
                       const Engine& engine) const {
  return verify_each(public_key, std::array{Claim{message, signature}}, context, engine).front();
}

std::vector<bool> Sphincs256::verify_each(ByteView public_key, std::span<const Claim> claims,
                                          ByteView context, const Engine& engine) const {
  std::vector<bool> valid(claims.size());
  if (public_key.size() != public_key_size || !context.empty()) {
    return valid;
  }
  const Hashes hashes = hashes_on(engine, public_key.first(masks_size));
  std::vector<Ascent> ascents;
  for (std::size_t claim = 0; claim < claims.size(); ++claim) {
    if (const std::optional<Ascent> ascent = check_horst(hashes, public_key, claims[claim], claim)) {
      ascents.push_back(*ascent);
    }
  }
  for (std::span<Ascent> rest = ascents; !rest.empty();) {
    const std::span<Ascent> together = take(rest, std::min(rest.size(), batch_size));
    for (unsigned layer = 0; layer < layer_count; ++layer) {
      climb_layer(hashes, layer, together);
    }
  }
  for (const Ascent& ascent : ascents) {
    valid[ascent.claim] = std::ranges::equal(ascent.node, public_key.last(node_size));
  }
  return valid;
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
