#include "core/crypto/gravity/signing.hpp"

#include "core/crypto/gravity/pors_key.hpp"
#include "core/crypto/gravity/subtrees.hpp"
#include "core/crypto/scheme/cursor.hpp"

#include <algorithm>

namespace spxsign::gravity {

namespace {

class GravitySigning final : public SigningScheme {
public:
  explicit GravitySigning(const Gravity& scheme) : SigningScheme(scheme), p_(scheme.parameters) {}

  [[nodiscard]] std::size_t top_tree_size() const override { return 2 * (cached_leaves() - 1) * node_size; }

private:
  [[nodiscard]] std::size_t cached_leaves() const { return std::size_t{1} << p_.c; }

  void make_public_part(ByteView random, KeyPair& key, const Engine& engine) const override {
    const Hashes hashes(*engine.backend);
    const Generator generator(hashes.backend, random.first(node_size));
    Subtrees top_layer(hashes, generator, 0, 0, cached_leaves());
    build_forest(top_layer, engine);
    Buffer level = top_layer.roots();
    for (; level.size() > node_size; level.resize(level.size() / 2)) {
      append(key.top_tree, level);
      hashes.join(level, level);
    }
    key.public_key = level;
  }

  void make_signature(MutableBytes signature, const KeyPair& key, const Message& message,
                      ByteView /*context*/, ByteView /*randomizer*/, const Engine& engine) const override {
    const Hashes hashes(*engine.backend);
    const Generator generator(hashes.backend, key.secret_key.view().first(node_size));
    const Node digest = digest_of(hashes.backend, message);
    const Node r = hashes.h(key.secret_key.view().last(node_size), digest);
    declassify(r.data(), r.size());
    std::ranges::copy(r, take(signature, node_size).begin());
    const Selection selection(p_, hashes, r, digest);

    PorsKey pors(hashes, generator, p_.d, selection,
                 take(signature, (p_.k + selection.octopus_nodes) * node_size));
    std::vector<std::unique_ptr<OneTimeTree>> layers;
    std::uint64_t index = selection.index;
    for (std::uint32_t layer = p_.d; layer-- > 0; index >>= tree_height) {
      const MutableBytes wots = take(signature, wots_size);
      layers.push_back(std::make_unique<Subtrees>(hashes, generator, layer, index >> tree_height));
      layers.back()->select(static_cast<std::uint32_t>(index % (1U << tree_height)), wots,
                            take(signature, path_size));
    }
    Buffer root = sign_upwards(pors, layers, engine);

    const auto cached_leaf = static_cast<std::uint32_t>(index);
    const MutableBytes path = take(signature, p_.c * node_size);
    ByteView levels = key.top_tree;
    for (unsigned height = 0; height < p_.c; ++height) {
      const ByteView level = take(levels, (cached_leaves() >> height) * node_size);
      std::ranges::copy(field_at(level, (cached_leaf >> height) ^ 1, node_size),
                        field_at(path, height, node_size).begin());
    }
    climb(hashes, root, cached_leaf, path);
    require_public_root(root, key);
  }

  const Parameters& p_;
};

} // namespace

std::unique_ptr<SigningScheme> make_signing(const Gravity& scheme) {
  return std::make_unique<GravitySigning>(scheme);
}

} // namespace spxsign::gravity
