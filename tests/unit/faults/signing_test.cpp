// Flips bits inside signing. The seam is a copy of a back end's table with one kernel wrapped, so the program
// itself holds no trace of it.
#include "core/crypto/registry/registry.hpp"
#include "core/format/statement/key_signer.hpp"
#include "simd/backend.hpp"
#include "unit/catch.hpp"

#include <atomic>
#include <map>

namespace spxsign {
namespace {

using simd::Rows;

/// Strikes the output of one call of a kernel, or of every call.
struct Glitch {
  static constexpr std::size_t never = SIZE_MAX;
  static constexpr std::size_t always = SIZE_MAX - 1;

  static void arm(std::size_t call) {
    target = call;
    calls = 0;
  }

  static void pass(Rows nodes, std::size_t count) {
    if (count == 0) {
      return;
    }
    const std::size_t call = calls++;
    if (target == always) {
      nodes.words[0] ^= 1;
    } else if (target == call) {
      constexpr std::size_t fewest_words = 4;
      nodes.words[call % fewest_words * nodes.stride + call % count] ^= 1U << call % 31;
    }
  }

  static inline std::size_t target = never;
  static inline std::atomic<std::size_t> calls = 0;
};

const simd::Backend& sound() { return *Engine::preferred().backend; }

void faulty_chacha_chain(Rows nodes, const simd::u32* masks, std::size_t steps, std::size_t count) {
  sound().chacha.chain(nodes, masks, steps, count);
  Glitch::pass(nodes, count);
}

void faulty_chacha_parents(Rows nodes, Rows pairs, const simd::u32* mask, std::size_t count) {
  sound().chacha.parents(nodes, pairs, mask, count);
  Glitch::pass(nodes, count);
}

void faulty_keystream(Rows blocks, Rows keys, simd::PerItem counter, std::size_t count) {
  sound().keystream(blocks, keys, counter, count);
  Glitch::pass(blocks, count);
}

void faulty_sha2_chain(const simd::TweakKey& key, const simd::Address& address, Rows nodes, std::size_t steps,
                       std::size_t count) {
  sound().sha256.tweaked.chain(key, address, nodes, steps, count);
  Glitch::pass(nodes, count);
}

void faulty_sha2_hash(const simd::TweakKey& key, const simd::Address& address, Rows out, Rows in,
                      std::size_t inputs, std::size_t count) {
  sound().sha256.tweaked.hash(key, address, out, in, inputs, count);
  Glitch::pass(out, count);
}

struct Target {
  std::string_view scheme;
  std::string_view kernel;
  void (*wrap)(simd::Backend&);
};

constexpr std::array targets{
    Target{"SPHINCS-256", "F", [](simd::Backend& table) { table.chacha.chain = faulty_chacha_chain; }},
    Target{"SPHINCS-256", "H", [](simd::Backend& table) { table.chacha.parents = faulty_chacha_parents; }},
    Target{"SPHINCS-256", "G", [](simd::Backend& table) { table.keystream = faulty_keystream; }},
    Target{"SLH-DSA-SHA2-128f", "F",
           [](simd::Backend& table) { table.sha256.tweaked.chain = faulty_sha2_chain; }},
    Target{"SLH-DSA-SHA2-128f", "H",
           [](simd::Backend& table) { table.sha256.tweaked.hash = faulty_sha2_hash; }},
};

/// A key, its true signature of one statement, and a machine that goes wrong on demand.
class FaultyMachine {
public:
  explicit FaultyMachine(const Target& target) : scheme_(*find_scheme(target.scheme)), table_(sound()) {
    target.wrap(table_);
    truth_ = sign(signer(Redundancy::none), Glitch::never).proof;
  }

  [[nodiscard]] Engine engine(unsigned threads = 1) const { return {.backend = &table_, .threads = threads}; }

  [[nodiscard]] SecretKey key(const Engine& on = Engine::preferred()) const {
    return SecretKey::from_seed(scheme_, Buffer(key_seed_size, 7), on);
  }

  [[nodiscard]] KeySigner signer(Redundancy redundancy) const {
    return {key(), {.redundancy = redundancy, .deterministic = true}, Engine::preferred()};
  }

  /// "true", "faulty but valid", "faulty", or the reason why no signature came out.
  [[nodiscard]] std::string result(const Signer& signer, std::size_t call, unsigned threads = 1) const {
    Block block;
    if (const std::string refusal = test::outcome([&] { block = sign(signer, call, threads); });
        refusal != "ok") {
      return refusal;
    }
    return block.proof == truth_ ? "true" : holds(block, signer.public_key()) ? "faulty but valid" : "faulty";
  }

  /// How often each result comes of faults that are spread evenly over all the calls of a signature. Each
  /// strikes a new signer, which then signs again with the trees that it has kept.
  [[nodiscard]] std::map<std::string, std::size_t> campaign(Redundancy redundancy, unsigned threads) const {
    constexpr std::size_t faults = 12;
    REQUIRE(result(signer(redundancy), Glitch::never, threads) == "true");
    const std::size_t calls = Glitch::calls;
    std::map<std::string, std::size_t> results;
    for (std::size_t i = 0; i < faults; ++i) {
      const KeySigner subject = signer(redundancy);
      ++results[result(subject, calls * (2 * i + 1) / (2 * faults), threads)];
      ++results[result(subject, Glitch::never, threads)];
    }
    return results;
  }

private:
  [[nodiscard]] Block sign(const Signer& signer, std::size_t call, unsigned threads = 1) const {
    Glitch::arm(call);
    return signer.sign_document(Kind::transcript, "a message", Time{}, engine(threads));
  }

  const Scheme& scheme_;
  simd::Backend table_;
  Buffer truth_;
};

TEST_CASE("no flipped bit yields a faulty signature") {
  for (const Target& target : targets) {
    const FaultyMachine machine(target);
    for (const auto& [redundancy, threads] :
         {std::pair{Redundancy::repeat, 1U}, {Redundancy::repeat, 3U}, {Redundancy::independent, 1U}}) {
      std::map<std::string, std::size_t> results = machine.campaign(redundancy, threads);
      INFO(target.scheme << ", " << target.kernel);
      CHECK(results["fault"] > 0);
      results.erase("fault");
      results.erase("true");
      CHECK(results.empty());
    }
  }
}

TEST_CASE("a fault in a tree that is kept is caught, and does not outlast its signature") {
  const FaultyMachine machine(targets.front());
  const KeySigner counted = machine.signer(Redundancy::none);
  REQUIRE(machine.result(counted, Glitch::never) == "true");
  const std::size_t first_calls = Glitch::calls;
  REQUIRE(machine.result(counted, Glitch::never) == "true");
  REQUIRE(Glitch::calls < first_calls);

  // The kept trees are built last, so this call lies in the middle of them.
  const std::size_t call = first_calls - (first_calls - Glitch::calls) * 3 / 4;
  const KeySigner subject = machine.signer(Redundancy::repeat);
  CHECK(machine.result(subject, call) == "fault");
  CHECK(machine.result(subject, Glitch::never) == "true");
}

TEST_CASE("computed only once, a faulty signature is valid, so that verifying it cannot be the guard") {
  for (const Target& target : targets) {
    std::map<std::string, std::size_t> results = FaultyMachine(target).campaign(Redundancy::none, 1);
    INFO(target.scheme << ", " << target.kernel);
    CHECK(results["faulty but valid"] > 0);
    CHECK(results["faulty"] == 0);
  }
}

TEST_CASE("a kernel that is always wrong yields nothing, although both of its computations agree") {
  for (const Target& target : targets) {
    const FaultyMachine machine(target);
    INFO(target.scheme << ", " << target.kernel);
    CHECK(machine.result(machine.signer(Redundancy::repeat), Glitch::always) == "fault");
    CHECK(machine.result(machine.signer(Redundancy::independent), Glitch::always) == "fault");
  }
}

TEST_CASE("a flipped bit in the top tree stops key generation, and unlocking even without redundancy") {
  for (const Target& target : targets) {
    const FaultyMachine machine(target);
    Glitch::arm(Glitch::never);
    static_cast<void>(machine.key(machine.engine()));
    for (const std::size_t call : {std::size_t{0}, Glitch::calls / 2, Glitch::calls - 1}) {
      INFO(target.scheme << ", " << target.kernel << ", call " << call);
      Glitch::arm(call);
      CHECK(test::outcome([&] { return machine.key(machine.engine()); }) == "fault");

      SecretKey unlocked = machine.key();
      unlocked.top_tree.clear();
      Glitch::arm(call);
      CHECK(test::outcome([&] {
              return KeySigner(std::move(unlocked), {.redundancy = Redundancy::none}, machine.engine());
            }) == "fault");
    }
  }
}

} // namespace
} // namespace spxsign
