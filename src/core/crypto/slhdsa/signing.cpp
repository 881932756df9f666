#include "core/crypto/slhdsa/signing.hpp"

#include "core/crypto/scheme/cursor.hpp"
#include "core/crypto/slhdsa/fors_key.hpp"
#include "core/crypto/slhdsa/prf.hpp"
#include "core/crypto/slhdsa/xmss_tree.hpp"

namespace spxsign::slhdsa {

namespace {

class SlhDsaSigning final : public SigningScheme {
public:
  explicit SlhDsaSigning(const SlhDsa& scheme) : SigningScheme(scheme), instance_(scheme.instance) {}

  [[nodiscard]] std::size_t top_tree_size() const override {
    return XmssTree::shape(instance_.parameters).middle_nodes() * instance_.parameters.n;
  }

private:
  /// Algorithm 18.
  void make_public_part(ByteView random, KeyPair& key, const Engine& engine) const override {
    const Parameters& p = instance_.parameters;
    key.public_key = to_buffer(random.last(p.n));
    declassify(key.public_key.data(), key.public_key.size());
    const Hashes hashes(instance_, *engine.backend, key.public_key);
    XmssTree top(hashes, random.first(p.n), {p.d - 1, 0});
    build_top_tree(top, key, engine);
  }

  /// Algorithms 19 and 12.
  void make_signature(MutableBytes signature, const KeyPair& key, const Message& message, ByteView context,
                      ByteView randomizer, const Engine& engine) const override {
    const Parameters& p = instance_.parameters;
    ByteView secret = key.secret_key.view();
    const ByteView sk_seed = take(secret, p.n);
    const ByteView sk_prf = take(secret, p.n);
    require_same_key(secret, key.public_key);
    const ByteView pk_seed = ByteView(key.public_key).first(p.n);
    const Hashes hashes(instance_, *engine.backend, pk_seed);

    const Message whole = in_context(instance_, message, context);
    const MutableBytes r = take(signature, p.n);
    randomize(hashes, sk_prf, randomizer.empty() ? pk_seed : randomizer, whole, r);
    Selection selection = select(hashes, r, key.public_key, whole);
    ForsKey fors(hashes, sk_seed, selection, take(signature, p.fors_size()));

    std::vector<std::unique_ptr<OneTimeTree>> layers;
    for (std::uint32_t layer = 0; layer < p.d; ++layer, selection.ascend(p.tree_height())) {
      const MutableBytes wots = take(signature, p.wots_size());
      layers.push_back(std::make_unique<XmssTree>(hashes, sk_seed, TreeAddress{layer, selection.tree}));
      layers.back()->select(selection.leaf, wots, take(signature, p.path_size()));
    }
    sign_with_hypertree(fors, layers, key, engine);
  }

  const Instance& instance_;
};

} // namespace

std::unique_ptr<SigningScheme> make_signing(const SlhDsa& scheme) {
  return std::make_unique<SlhDsaSigning>(scheme);
}

} // namespace spxsign::slhdsa
