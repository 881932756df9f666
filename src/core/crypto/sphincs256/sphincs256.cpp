// Section 2.1 of the paper. Where the authors' code differs from it, in the order of fields and in what the
// digest covers, this follows the code, since that is what other implementations accept.
#include "core/crypto/sphincs256/sphincs256.hpp"

#include "core/crypto/hash/blake.hpp"
#include "core/crypto/scheme/checked.hpp"
#include "core/crypto/scheme/cursor.hpp"
#include "core/crypto/sphincs256/horst.hpp"
#include "core/crypto/sphincs256/wots.hpp"

namespace spxsign::sphincs256 {

namespace {

using Digest = std::array<std::uint8_t, digest_size>;

/// The trees of the hypertree use the masks after those of the L-trees.
constexpr unsigned first_tree_mask_pair = ltree_height;

struct SecretKey {
  explicit SecretKey(ByteView bytes)
      : sk1(take(bytes, node_size)), masks(take(bytes, masks_size)), sk2(take(bytes, node_size)) {}

  ByteView sk1, masks, sk2;
};

/// The key of this layer that a signature with this index uses.
KeyAddress address_on(unsigned layer, std::uint64_t index) {
  const std::uint64_t number = index >> (layer % layer_count * tree_height);
  return {layer, number >> tree_height, static_cast<std::uint32_t>(number % (1U << tree_height))};
}

/// Writes R and returns the index of the HORST key. Both are pseudorandom, and published in the signature.
std::uint64_t randomize(const simd::Backend& backend, ByteView sk2, const Message& message, MutableBytes r) {
  constexpr std::size_t r_offset = 16;
  Blake512 hash(backend);
  hash.update(sk2);
  message([&](ByteView piece) { hash.update(piece); });
  Secret<Digest> random;
  hash.finish(*random);

  std::ranges::copy(ByteView(*random).subspan(r_offset, node_size), r.begin());
  std::uint64_t index =
      load_word<std::endian::little, std::uint64_t>(*random) % (std::uint64_t{1} << total_height);
  declassify(r.data(), r.size());
  declassify(&index, sizeof index);
  return index;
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

SchemeFacts facts_of(Variant variant) {
  return {.name = variant == Variant::chacha    ? "SPHINCS-256"
                  : variant == Variant::simpira ? "SPHINCS-256-Simpira"
                                                : "SPHINCS-256-Haraka",
          .tier = variant == Variant::chacha ? Tier::primary : Tier::research,
          .random_size = secret_key_size,
          .secret_key_size = secret_key_size,
          .public_key_size = public_key_size,
          .signature_size = signature_size,
          .top_tree_size = WotsTree::shape.middle_nodes() * node_size,
          .log2_signatures = log2_signatures};
}

class Sphincs256 final : public CheckedScheme {
public:
  explicit Sphincs256(Variant variant) : CheckedScheme(facts_of(variant)), variant_(variant) {}

private:
  [[nodiscard]] Hashes hashes_on(const Engine& engine, ByteView masks) const {
    return {*engine.backend, functions_of(variant_, *engine.backend), masks};
  }

  void make_public_part(ByteView random, KeyPair& key, const Engine& engine) const override {
    const SecretKey secret(random);
    key.public_key = to_buffer(secret.masks);
    declassify(key.public_key.data(), key.public_key.size());
    const Hashes hashes = hashes_on(engine, key.public_key);
    const MaskedTree tree_hash(hashes, first_tree_mask_pair);
    WotsTree top(tree_hash, secret.sk1, layer_count - 1, 0);
    build_top_tree(top, key, engine);
  }

  void make_signature(MutableBytes signature, const KeyPair& key, const Message& message,
                      ByteView /*context*/, ByteView /*randomizer*/, const Engine& engine) const override {
    const simd::Backend& backend = *engine.backend;
    const SecretKey secret(key.secret_key.view());
    require_same_key(secret.masks, ByteView(key.public_key).first(masks_size));
    const Hashes hashes = hashes_on(engine, ByteView(key.public_key).first(masks_size));

    const MutableBytes r = take(signature, node_size);
    const std::uint64_t index = randomize(backend, secret.sk2, message, r);
    store_word<std::endian::little>(index, take(signature, index_size));

    const MaskedTree horst_hash = HorstKey::upper_hash(hashes);
    HorstKey horst(horst_hash, *derive_seed(backend, secret.sk1, address_on(layer_count, index)),
                   digest_of(backend, r, key.public_key, message), take(signature, horst_size));

    const MaskedTree tree_hash(hashes, first_tree_mask_pair);
    std::array<std::unique_ptr<OneTimeTree>, layer_count> layers;
    for (unsigned layer = 0; layer < layer_count; ++layer) {
      const KeyAddress address = address_on(layer, index);
      const MutableBytes wots = take(signature, wots_size);
      layers[layer] = std::make_unique<WotsTree>(tree_hash, secret.sk1, layer, address.tree);
      layers[layer]->select(address.leaf, wots, take(signature, path_size));
    }
    sign_with_hypertree(horst, layers, key, engine);
  }

  [[nodiscard]] bool holds(ByteView signature, ByteView public_key, const Message& message,
                           ByteView /*context*/, const Engine& engine) const override {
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

  Variant variant_;
};

} // namespace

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
