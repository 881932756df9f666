#include "core/crypto/registry/registry.hpp"
#include "core/crypto/registry/selftest.hpp"
#include "core/crypto/registry/signing.hpp"
#include "unit/catch.hpp"

namespace spxsign {
namespace {

/// Seven layers of trees with four leaves. Below the top one they have 4, 16, 64, 256, 1,024 and 4,096 trees.
constexpr std::string_view small_trees = "SPHINCS+-SHA2-n16-h14-d7-a4-k8-w4";

class Keeper {
public:
  explicit Keeper(std::string_view name) : scheme_(*find_or_spell_scheme(name)) {
    keeping_.kept_trees = std::make_unique<KeptTrees>();
  }

  [[nodiscard]] KeptTrees& kept() const { return *keeping_.kept_trees; }

  [[nodiscard]] bool signs_alike(std::size_t message, const Engine& engine = Engine::preferred()) const {
    return sign(keeping_, message, engine) == sign(plain_, message, engine);
  }

  /// How many trees of a layer are kept.
  [[nodiscard]] std::size_t count(unsigned computation, std::size_t layer) const {
    std::size_t found = 0;
    for (std::uint64_t tree = 0; tree < 4096; ++tree) {
      found += kept().find({computation, layer, tree}) ? 1 : 0;
    }
    return found;
  }

private:
  [[nodiscard]] KeyPair generate() const {
    return signing_with(scheme_)->generate(test_pattern(scheme_.random_size), Engine::preferred());
  }
  [[nodiscard]] Buffer sign(const KeyPair& key, std::size_t message, const Engine& engine) const {
    return signing_with(scheme_)->sign(key, message_of(test_pattern(message)), {}, {}, engine);
  }

  const Scheme& scheme_;
  KeyPair plain_ = generate();
  KeyPair keeping_ = generate();
};

TEST_CASE("kept trees change no signature") {
  for (const auto& [name, messages] :
       {std::pair{small_trees, 100U}, {"SPHINCS-256", 8U}, {"SPHINCS+-SHAKE-n24-h6-d2-a4-k8-w16", 20U}}) {
    const Keeper keeper(name);
    for (unsigned i = 0; i < 2 * messages; ++i) {
      INFO(name << ", signature " << i);
      CHECK(keeper.signs_alike(i % messages, Engine::preferred(1 + i % 3)));
    }
  }
}

TEST_CASE("only the layers with few trees are kept, and each computation keeps its own") {
  const Keeper keeper(small_trees);
  for (std::size_t message = 0; message < 200; ++message) {
    REQUIRE(keeper.signs_alike(message));
  }
  CHECK(keeper.count(0, 6) == 0);
  CHECK(keeper.count(0, 5) == 4);
  CHECK(keeper.count(0, 4) == 16);
  CHECK(keeper.count(0, 1) > 150);
  CHECK(keeper.count(0, 0) == 0);
  CHECK(keeper.count(1, 5) == 0);

  Engine second = Engine::preferred();
  second.computation = 1;
  REQUIRE(keeper.signs_alike(0, second));
  CHECK(keeper.count(1, 5) == 1);
}

TEST_CASE("a kept tree that has changed in memory yields no signature, and is forgotten") {
  const Keeper keeper(small_trees);
  for (std::size_t layer = 1; layer <= 5; ++layer) {
    REQUIRE(keeper.signs_alike(0));
    for (KeptTrees::Place place{0, layer, 0}; place.tree < KeptTrees::most_trees; ++place.tree) {
      if (std::optional<KeptTrees::Tree> tree = keeper.kept().find(place)) {
        tree->middle[layer] ^= 1;
        keeper.kept().keep(place, *tree);
      }
    }
    CHECK(test::outcome([&] { return keeper.signs_alike(0); }) == "fault");
    CHECK(keeper.count(0, layer) == 0);
  }
}

} // namespace
} // namespace spxsign
