#include "core/crypto/slhdsa/slhdsa.hpp"

#include "core/crypto/scheme/checked.hpp"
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
          .top_tree_size = XmssTree::shape(p).middle_nodes() * p.n,
          .randomizer_size = p.n,
          .takes_context = instance.rules.takes_context,
          .needs_sha512 = p.needs_sha512(),
          .log2_signatures = instance.log2_signatures};
}

class SlhDsa final : public CheckedScheme {
public:
  explicit SlhDsa(const Instance& of) : CheckedScheme(facts_of(of)), instance(of) {}

  const Instance instance;

private:
  /// M' of Algorithms 22 and 24. It refers to both arguments.
  [[nodiscard]] Message in_context(const Message& message, ByteView context) const {
    if (!takes_context) {
      return message;
    }
    return [&message, context](const std::function<void(ByteView)>& sink) {
      sink(std::array<std::uint8_t, 2>{0, static_cast<std::uint8_t>(context.size())});
      sink(context);
      message(sink);
    };
  }

  /// Algorithm 18.
  void make_public_part(ByteView random, KeyPair& key, const Engine& engine) const override {
    const Parameters& p = instance.parameters;
    key.public_key = to_buffer(random.last(p.n));
    declassify(key.public_key.data(), key.public_key.size());
    const Hashes hashes(instance, *engine.backend, key.public_key);
    XmssTree top(hashes, random.first(p.n), {p.d - 1, 0});
    build_top_tree(top, key, engine);
  }

  /// Algorithms 19 and 12.
  void make_signature(MutableBytes signature, const KeyPair& key, const Message& message, ByteView context,
                      ByteView randomizer, const Engine& engine) const override {
    const Parameters& p = instance.parameters;
    ByteView secret = key.secret_key.view();
    const ByteView sk_seed = take(secret, p.n);
    const ByteView sk_prf = take(secret, p.n);
    require_same_key(secret, key.public_key);
    const ByteView pk_seed = ByteView(key.public_key).first(p.n);
    const Hashes hashes(instance, *engine.backend, pk_seed);

    const Message whole = in_context(message, context);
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

  /// Algorithms 20 and 13.
  [[nodiscard]] bool holds(ByteView signature, ByteView public_key, const Message& message, ByteView context,
                           const Engine& engine) const override {
    const Parameters& p = instance.parameters;
    const Hashes hashes(instance, *engine.backend, public_key.first(p.n));
    Selection selection = select(hashes, take(signature, p.n), public_key, in_context(message, context));
    Buffer node = fors_public_key_from_signature(hashes, selection, take(signature, p.fors_size()));
    for (std::uint32_t layer = 0; layer < p.d; ++layer, selection.ascend(p.tree_height())) {
      xmss_root_from_signature(hashes, {layer, selection.tree}, selection.leaf,
                               take(signature, p.wots_size() + p.path_size()), node);
    }
    return std::ranges::equal(node, public_key.last(p.n));
  }
};

} // namespace

std::unique_ptr<Scheme> make_scheme(const Instance& instance) { return std::make_unique<SlhDsa>(instance); }

const Instance* instance_of(const Scheme& scheme) {
  const auto* member = dynamic_cast<const SlhDsa*>(&scheme);
  return member != nullptr ? &member->instance : nullptr;
}

const Parameters* parameters_of(const Scheme& scheme) {
  const Instance* instance = instance_of(scheme);
  return instance != nullptr ? &instance->parameters : nullptr;
}

} // namespace spxsign::slhdsa
