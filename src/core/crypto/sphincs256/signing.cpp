#include "core/crypto/sphincs256/signing.hpp"

#include "core/crypto/scheme/cursor.hpp"
#include "core/crypto/sphincs256/horst_key.hpp"
#include "core/crypto/sphincs256/wots_tree.hpp"

namespace spxsign::sphincs256 {

namespace {

struct SecretKey {
  explicit SecretKey(ByteView bytes)
      : sk1(take(bytes, node_size)), masks(take(bytes, masks_size)), sk2(take(bytes, node_size)) {}

  ByteView sk1, masks, sk2;
};

class Sphincs256Signing final : public SigningScheme {
public:
  explicit Sphincs256Signing(const Sphincs256& scheme) : SigningScheme(scheme), sphincs_(scheme) {}

  [[nodiscard]] std::size_t top_tree_size() const override {
    return WotsTree::shape.middle_nodes() * node_size;
  }

private:
  void make_public_part(ByteView random, KeyPair& key, const Engine& engine) const override {
    const SecretKey secret(random);
    key.public_key = to_buffer(secret.masks);
    declassify(key.public_key.data(), key.public_key.size());
    const Hashes hashes = sphincs_.hashes_on(engine, key.public_key);
    const MaskedTree tree_hash(hashes, first_tree_mask_pair);
    WotsTree top(tree_hash, secret.sk1, layer_count - 1, 0);
    build_top_tree(top, key, engine);
  }

  void make_signature(MutableBytes signature, const KeyPair& key, const Message& message,
                      ByteView /*context*/, ByteView /*randomizer*/, const Engine& engine) const override {
    const simd::Backend& backend = *engine.backend;
    const SecretKey secret(key.secret_key.view());
    require_same_key(secret.masks, ByteView(key.public_key).first(masks_size));
    const Hashes hashes = sphincs_.hashes_on(engine, ByteView(key.public_key).first(masks_size));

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

  const Sphincs256& sphincs_;
};

} // namespace

std::unique_ptr<SigningScheme> make_signing(const Sphincs256& scheme) {
  return std::make_unique<Sphincs256Signing>(scheme);
}

} // namespace spxsign::sphincs256
