// Runs under Valgrind with every secret marked as undefined memory. Valgrind then reports each branch and
// each address that depends on one, until the code passes the value to declassify().
#include "core/base/text.hpp"
#include "core/crypto/registry/registry.hpp"
#include "core/crypto/registry/selftest.hpp"
#include "core/crypto/registry/signing.hpp"
#include "core/format/share/sharing.hpp"
#include "simd/backend.hpp"
#include "unit/catch.hpp"
#include "unit/typed_share.hpp"

#include <algorithm>
#include <cstdio>

#include <valgrind/memcheck.h>

using namespace spxsign;

// Takes the place of the library's definition, which does nothing.
void spxsign::declassify(const void* memory, std::size_t size) { VALGRIND_MAKE_MEM_DEFINED(memory, size); }

namespace {

Buffer secret_pattern(std::size_t size) {
  Buffer bytes = test_pattern(size);
  VALGRIND_MAKE_MEM_UNDEFINED(bytes.data(), bytes.size());
  return bytes;
}

template <class Work> unsigned leaks_of(const Work& work) {
  REQUIRE(RUNNING_ON_VALGRIND != 0);
  const unsigned before = VALGRIND_COUNT_ERRORS;
  work();
  return VALGRIND_COUNT_ERRORS - before;
}

/// Whether Valgrind still holds each of these bytes to be secret.
bool all_secret(ByteView bytes) {
  Buffer undefined_bits(bytes.size());
  return VALGRIND_GET_VBITS(bytes.data(), undefined_bits.data(), bytes.size()) == 1 &&
         std::ranges::count(undefined_bits, 0) == 0;
}

void make_key_and_sign(const Scheme& scheme, const Engine& engine) {
  const KeyPair key = signing_with(scheme)->generate(secret_pattern(scheme.random_size), engine);
  const Buffer message = test_pattern(100);
  const Buffer signature = signing_with(scheme)->sign(key, message_of(message), {},
                                                      secret_pattern(scheme.randomizer_size), engine);
  CHECK(scheme.verify(key.public_key, message_of(message), {}, signature, engine));
  CHECK(all_secret(key.secret_key.view().first(16)));
}

/// Small trees go through the same code as tall ones, and take a thousandth of the time.
std::vector<std::string> schemes_to_watch() {
  std::vector<std::string> names = {"SPHINCS-256", "SLH-DSA-SHA2-128f", "SPHINCS+-SHA2-n16-h11-d1-a11-k3-w2"};
  const auto add_each_size = [&](const std::string& family, const std::string& suffix) {
    for (const std::string n : {"16", "24", "32"}) {
      names.push_back(concat("SPHINCS+-", family, "-n", n, "-h6-d2-a6-k5-w4", suffix));
    }
  };
  add_each_size("SHA2", "");
  add_each_size("SHAKE", "");
  if (SPXSIGN_RESEARCH != 0) {
    names.insert(names.end(), {"SPHINCS-256-Simpira", "SPHINCS-256-Haraka", "Gravity-SPHINCS-test"});
    for (const std::string family : {"SHA2", "SHAKE", "Haraka"}) {
      add_each_size(family, "-robust");
    }
  }
  return names;
}

} // namespace

TEST_CASE("control: a branch on a secret and a table look-up by one are both reported") {
  std::puts("Valgrind's next reports are wanted: they show that this test can fail.");
  std::fflush(stdout);
  const Buffer secret = secret_pattern(1);
  const Buffer table = test_pattern(256);
  volatile std::uint8_t sink = 0;
  CHECK(leaks_of([&] {
          if (secret[0] == 1) {
            sink = 1;
          }
        }) > 0);
  CHECK(leaks_of([&] { sink = *(table.data() + secret[0]); }) > 0);
}

TEST_CASE("control: a secret stays marked through the kernels of each back end") {
  for (const Engine& engine : all_engines()) {
    std::array<std::uint32_t, 9 * simd::max_lanes> nodes{};
    const std::array<std::uint32_t, 8> mask{};
    VALGRIND_MAKE_MEM_UNDEFINED(nodes.data(), 1);
    engine.backend->chacha.chain({nodes.data(), simd::max_lanes}, mask.data(), 1, simd::max_lanes);
    CHECK(all_secret({reinterpret_cast<const std::uint8_t*>(&nodes[7 * simd::max_lanes]), sizeof nodes[0]}));
  }
}

TEST_CASE("key generation and signing neither branch on a secret nor index by one") {
  for (const Engine& engine : all_engines()) {
    std::printf("watching the %s back end\n", engine.backend->name);
    for (const std::string& name : schemes_to_watch()) {
      // The portable AES round is too slow for these here. The small Haraka sets watch it instead.
      if ((name.starts_with("SPHINCS-256-") || name.starts_with("Gravity")) &&
          engine.backend == all_engines().back().backend) {
        continue;
      }
      INFO(name << " on " << backend_name(engine));
      CHECK(leaks_of([&] { make_key_and_sign(*find_or_spell_scheme(name), engine); }) == 0);
    }
  }
  CHECK(leaks_of([] { make_key_and_sign(default_scheme(), Engine::preferred(2)); }) == 0);
}

TEST_CASE("nor does signing with the trees that an earlier signature has left") {
  const Scheme& scheme = *find_or_spell_scheme("SPHINCS+-SHA2-n16-h6-d3-a6-k5-w4");
  const Engine engine = Engine::preferred();
  KeyPair key = signing_with(scheme)->generate(secret_pattern(scheme.random_size), engine);
  key.kept_trees = std::make_unique<KeptTrees>();
  const auto sign = [&] { return signing_with(scheme)->sign(key, message_of({}), {}, {}, engine); };
  CHECK(leaks_of([&] {
          const Buffer first = sign();
          CHECK(sign() == first);
        }) == 0);
}

TEST_CASE("splitting a seed, writing and reading its shares and recovering it do neither") {
  const Split split = {.threshold = 3, .count = 5};
  const Buffer seed = secret_pattern(codex32::seed_size);
  CHECK(leaks_of([&] {
          Quorum quorum;
          for (const Share& share : split_seed(seed, split, "TEST", secret_pattern(split.random_size()))) {
            const SecretBuffer paper = as_typed(share);
            quorum.add(Share::parse(paper.view()));
          }
          const SecretBuffer recovered = quorum.seed();
          CHECK(all_secret(recovered.view()));
          CHECK(equal_in_constant_time(recovered.view(), seed));
        }) == 0);
}
