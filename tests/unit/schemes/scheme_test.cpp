// What holds for every scheme, with no need of the published vectors.
#include "core/base/text.hpp"
#include "core/crypto/registry/registry.hpp"
#include "core/crypto/registry/selftest.hpp"
#include "core/crypto/registry/signing.hpp"
#include "core/crypto/slhdsa/parameters.hpp"
#include "unit/catch.hpp"
#include "unit/schemes/kernel_sets.hpp"

#include <algorithm>
#include <set>

using namespace spxsign;
using test::outcome;

namespace {

/// Those that are too slow or too odd for the self-test.
constexpr KnownAnswer further_answers[] = {
    // From OpenSSL 4.0.
    {"SLH-DSA-SHA2-128s", "484366173f97f5be6e6fdba63e7e19df"},
    {"SLH-DSA-SHA2-192s", "cde6975e1f8c773ca209bb742b5f9118"},
    {"SLH-DSA-SHA2-256s", "6ee4c30cdbe2748a8cb5bf596bbcf7dc"},
    {"SLH-DSA-SHAKE-128s", "807323760fd77a972e13c476d23a3b5b"},
    {"SLH-DSA-SHAKE-192s", "ad1b8ec4bb2f2abc9427b5c3c26f99df"},
    {"SLH-DSA-SHAKE-256s", "f4fa494eef84dd738dd00f5c07aa3467"},
    // From pq-code-package/slhdsa-c: one layer, a top tree too tall to keep whole, and other values of w.
    {"SPHINCS+-SHA2-128f-q10", "c7ea1390d464cd0ea9d4cf53865208f6"},
    {"SPHINCS+-SHAKE-192f-q20", "6c5e993a6cb4ff1d9e479e33be669cf9"},
    {"SPHINCS+-SHA2-256f-q30", "256cc7415014eaed20f295ba0ea2c17c"},
    {"SPHINCS+-SHA2-n16-h12-d1-a13-k6-w4", "5e9da4246d88d8563c84af0dc9348983"},
    {"SPHINCS+-SHAKE-n24-h6-d1-a5-k9-w8", "dfa129c596c1d314a3abb3e8f6085571"},
    {"SPHINCS+-SHA2-n32-h8-d2-a7-k12-w4", "62be18101c4753d717dc48c6b0eaefa2"},
    {"SPHINCS+-SHAKE-n16-h6-d3-a1-k5-w256", "bd6b24d3f454dab5f0c66a72649f5cf2"},
#if SPXSIGN_RESEARCH
    // From sphincs/sphincsplus.
    {"SPHINCS+-SHA2-128f-simple", "b483fe9123d71c69b3cb483c93cd353d"},
    {"SPHINCS+-SHAKE-128f-simple", "b665ddd2471ec7041a0aec8a86c0131b"},
#endif
};

/// A key and one signature.
struct Signed {
  explicit Signed(std::string_view name) : scheme(*find_or_spell_scheme(name)) {}

  [[nodiscard]] Buffer sign(ByteView with_context = {}, ByteView randomizer = {}) const {
    return signing_with(scheme)->sign(key, message_of(message), with_context, randomizer, engine);
  }
  [[nodiscard]] bool holds() const {
    return scheme.verify(key.public_key, message_of(message), context, signature, engine);
  }

  const Scheme& scheme;
  Engine engine = Engine::preferred();
  KeyPair key = signing_with(scheme)->generate(test_pattern(scheme.random_size), engine);
  Buffer message = test_pattern(33);
  Buffer context = test_pattern(scheme.takes_context ? 5 : 0);
  Buffer signature = sign(context);
};

std::vector<std::string_view> one_of_each_family() {
  std::vector<std::string_view> names = {"SPHINCS-256", "SPHINCS+-SHA2-128f-q10",
                                         "SPHINCS+-SHAKE-n24-h6-d2-a8-k12-w16"};
  if (SPXSIGN_RESEARCH != 0) {
    names.insert(names.end(), {"SPHINCS-256-Simpira", "SPHINCS-256-Haraka",
                               "SPHINCS+-Haraka-n32-h6-d2-a8-k12-w16-robust", "Gravity-SPHINCS-test"});
  }
  return names;
}

} // namespace

TEST_CASE("every set of kernels reproduces the built-in answers", "[answers]") {
  CHECK(known_answers().size() == (SPXSIGN_RESEARCH != 0 ? 20 : 7));
  for (const test::KernelSet& set : test::kernel_sets()) {
    for (const KnownAnswer& answer : known_answers()) {
      INFO(answer.scheme << " on " << set.name);
      CHECK(reproduces(answer, {.backend = &set.backend}));
    }
  }
}

TEST_CASE("slow and unusual parameters give known answers, on one thread and on several", "[answers]") {
  for (const KnownAnswer& answer : further_answers) {
    INFO(answer.scheme);
    CHECK(reproduces(answer, Engine::preferred(3)));
    if (!answer.scheme.starts_with("SLH-DSA")) {
      CHECK(reproduces(answer, Engine::preferred(1).independent()));
    }
  }
  CHECK(reproduces(known_answers().front(), Engine::preferred(5)));
}

#if SPXSIGN_RESEARCH
TEST_CASE("the smallest real set of Gravity-SPHINCS gives its designers' answer", "[answers]") {
  CHECK(reproduces({"Gravity-SPHINCS-S", "bfd9bf3bbcaeb1d1964a789a885cd0fa"}, Engine::preferred(3)));
}
#endif

TEST_CASE("the self-test notices a wrong answer and a wrong kernel, and covers every scheme") {
  KnownAnswer wrong = known_answers().front();
  wrong.digest = known_answers().back().digest;
  CHECK_FALSE(reproduces(wrong, Engine::preferred()));

  simd::Backend broken = preferred_backend();
  broken.chacha.parents = [](simd::Rows nodes, simd::Rows pairs, const std::uint32_t* mask,
                             std::size_t count) {
    preferred_backend().chacha.parents(nodes, pairs, mask, count);
    nodes.words[0] ^= count == 2 ? 1 : 0;
  };
  CHECK_FALSE(reproduces(known_answers().front(), {.backend = &broken}));

  for (const std::string_view name : one_of_each_family()) {
    CHECK(outcome([&] { require_selftest(*find_or_spell_scheme(name)); }) == "ok");
  }
}

TEST_CASE("a changed bit in a signature, a public key, a message or a context is refused") {
  for (const std::string_view name : one_of_each_family()) {
    Signed good(name);
    REQUIRE(good.holds());
    for (Buffer* bytes : {&good.signature, &good.key.public_key, &good.message, &good.context}) {
      // Every node of a signature is hit, at a place that moves from one to the next.
      const std::size_t stride = bytes != &good.signature ? 1 : name.starts_with("SPHINCS+") ? 7 : 31;
      for (std::size_t at = 0; at < bytes->size(); at += at < 48 ? 1 : stride) {
        const auto bit = static_cast<std::uint8_t>(1U << (at % 8));
        (*bytes)[at] ^= bit;
        if (good.holds()) {
          FAIL(name << " accepts a change at byte " << at << " of " << bytes->size());
        }
        (*bytes)[at] ^= bit;
      }
      bytes->push_back(0);
      CHECK_FALSE(good.holds());
      bytes->pop_back();
    }
    good.signature.pop_back();
    CHECK_FALSE(good.holds());
  }
}

TEST_CASE("a message may come in any pieces") {
  for (const std::string_view name : one_of_each_family()) {
    const Signed good(name);
    const Message in_pieces = [&](const std::function<void(ByteView)>& sink) {
      sink({});
      for (const std::uint8_t& byte : good.message) {
        sink({&byte, 1});
      }
    };
    CHECK(signing_with(good.scheme)->sign(good.key, in_pieces, good.context, {}, good.engine) ==
          good.signature);
  }
}

TEST_CASE("signing refuses arguments of the wrong size, and the parts of different keys") {
  for (const std::string_view name : one_of_each_family()) {
    INFO(name);
    Signed good(name);
    const Scheme& scheme = good.scheme;
    CHECK(good.key.top_tree.size() == signing_with(scheme)->top_tree_size());
    CHECK(equal_in_constant_time(
        signing_with(scheme)->secret_key_of(test_pattern(scheme.random_size), good.key.public_key).view(),
        good.key.secret_key.view()));
    CHECK(outcome([&] {
            return signing_with(scheme)->generate(test_pattern(scheme.random_size + 1), good.engine);
          }) == "malformed");
    CHECK(outcome([&] { return good.sign({}, test_pattern(scheme.randomizer_size + 1)); }) == "malformed");
    CHECK(outcome([&] { return good.sign(test_pattern(255)); }) == (scheme.takes_context ? "ok" : "usage"));
    CHECK(outcome([&] { return good.sign(test_pattern(256)); }) == "usage");

    // Its secret key shares no part with the public one, and a signature reads little of its tree.
    if (!name.starts_with("Gravity")) {
      good.key.top_tree.back() ^= 1;
      CHECK(outcome([&] { return good.sign(); }) == "fault");
      good.key.public_key.front() ^= 1;
      CHECK(outcome([&] { return good.sign(); }) == "malformed");
    }
    good.key.top_tree.clear();
    CHECK(outcome([&] { return good.sign(); }) == "malformed");
  }
}

TEST_CASE("progress rises to the whole, in steps") {
  for (const unsigned threads : {1, 4}) {
    Signed good("SPHINCS+-SHA2-n16-h12-d1-a13-k6-w4");
    std::vector<double> reports;
    good.engine.threads = threads;
    good.engine.progress = [&](double done) { reports.push_back(done); };
    CHECK(good.sign(good.context) == good.signature);
    REQUIRE(reports.size() > 10);
    CHECK(std::ranges::is_sorted(reports));
    CHECK(reports.back() == 1.0);
  }
}

TEST_CASE("the registry has each tier whole, under distinct names") {
  std::set<std::string> names;
  std::array<int, 4> tiers{};
  for (const Scheme* scheme : all_schemes()) {
    CHECK(names.insert(lower_case(scheme->name)).second);
    CHECK(find_scheme(lower_case(scheme->name)) == scheme);
    CHECK(signing_with(*scheme)->top_tree_size() <=
          (scheme->name.starts_with("Gravity") ? 2 * mib : 32 * kib));
    ++tiers.at(static_cast<std::size_t>(scheme->tier));
  }
  CHECK(tiers == std::array{1, 12, 36, SPXSIGN_RESEARCH != 0 ? 47 : 0});
  CHECK(default_scheme().name == "SPHINCS-256");
  CHECK(slhdsa::parameters_of(default_scheme()) == nullptr);
  CHECK(find_scheme("SPHINCS+-SHAKE-192f-q30")->signature_size == 13728);
  CHECK(find_scheme("SPHINCS+-SHAKE-192f-q30")->log2_signatures == 30);
  CHECK(find_scheme("SLH-DSA-SHAKE-192f")->needs_sha512);
  CHECK_FALSE(find_scheme("SLH-DSA-SHA2-128s")->needs_sha512);
}

TEST_CASE("a set may be spelled out, in one way, and only where that is asked for") {
  CHECK(find_or_spell_scheme("sphincs+-sha2-N16-h22-d1-a24-k6-w4")->name ==
        "SPHINCS+-SHA2-n16-h22-d1-a24-k6-w4");
  CHECK(find_or_spell_scheme("SPHINCS+-SHAKE-n24-h21-d1-a25-k9-w8")->signature_size == 7752);
  CHECK(find_scheme("SPHINCS+-SHAKE-n24-h21-d1-a25-k9-w8") == nullptr);
  for (const char* name :
       {"", "SPHINCS+", "SPHINCS+-MD5-n16-h22-d1-a24-k6-w4", "SPHINCS+-SHA2-n16-h22-d1-a24-k6",
        "SPHINCS+-SHA2-n016-h22-d1-a24-k6-w4", "SPHINCS+-SHA2-n16-h22-d1-a24-k6-w4-",
        "SPHINCS+-SHA2-n16-h22-d1-a24-k6-w4-fast"}) {
    INFO(name);
    CHECK(find_or_spell_scheme(name) == nullptr);
  }
  for (const char* rest :
       {"SHA2-n20-h22-d1-a24-k6-w4", "SHA2-n16-h22-d0-a24-k6-w4", "SHA2-n16-h22-d3-a24-k6-w4",
        "SHA2-n16-h31-d1-a24-k6-w4", "SHA2-n16-h72-d12-a8-k6-w4", "SHA2-n16-h22-d1-a30-k3-w4",
        "SHA2-n16-h22-d1-a0-k6-w4", "SHA2-n16-h22-d1-a24-k1-w4", "SHA2-n16-h22-d1-a24-k6-w5",
        "SHA2-n16-h22-d1-a24-k6-w512", "SHA2-n4294967312-h22-d1-a24-k6-w4", "Haraka-n16-h22-d1-a24-k6-w4"}) {
    INFO(rest);
    CHECK(outcome([&] { return find_or_spell_scheme(concat("SPHINCS+-", rest)); }) == "usage");
  }
}

TEST_CASE("a back end can be forced, and each has another to check it") {
  const std::string fastest(backend_name(Engine::preferred()));
  CHECK(outcome([] { force_backend("mmx"); }) == "usage");
  for (const Engine& engine : all_engines()) {
    force_backend(backend_name(engine));
    CHECK(Engine::preferred().backend == engine.backend);
    CHECK((engine.independent().backend != engine.backend) == (all_engines().size() > 1));
  }
  force_backend(fastest);
}

TEST_CASE("signatures that are verified together each get the answer that they get alone") {
  for (const std::string_view name : {"SPHINCS-256", "SPHINCS+-SHA2-128f-q10"}) {
    Signed good(name);
    const Buffer first_message = good.message;
    good.message.push_back(1);
    const Buffer other = good.sign(good.context);
    // More than one batch, in which the wrong ones fail at every stage, from the size to the last path.
    std::vector<Buffer> signatures;
    std::vector<Claim> claims;
    std::vector<bool> wanted;
    signatures.reserve(70);
    for (std::size_t i = 0; i < 70; ++i) {
      Buffer& signature = signatures.emplace_back(i % 2 == 0 ? good.signature : other);
      signature[(signature.size() - 1) * i / 69] ^= i % 3 == 0 ? 1 : 0;
      signature.resize(signature.size() - (i == 4 ? 1 : 0));
      claims.push_back({message_of(i % 2 == 0 || i == 5 ? first_message : good.message), signature});
      wanted.push_back(i % 3 != 0 && i != 4 && i != 5);
    }
    for (const Engine& engine : all_engines()) {
      CHECK(good.scheme.verify_each(good.key.public_key, claims, good.context, engine) == wanted);
      CHECK(good.scheme.verify_each(good.key.public_key, {}, good.context, engine).empty());
      CHECK(good.scheme.verify_each({}, claims, good.context, engine) == std::vector<bool>(70));
      CHECK(good.scheme.verify_each(good.key.public_key, claims, test_pattern(1), engine) ==
            std::vector<bool>(70));
    }
  }
}
