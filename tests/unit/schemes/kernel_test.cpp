// Every kernel against its portable twin, on batches of every length up to more than any takes at once.
#include "core/crypto/tree/batch.hpp"
#include "unit/catch.hpp"
#include "unit/schemes/kernel_sets.hpp"

#include <algorithm>
#include <numeric>
#include <random>

using namespace spxsign;
using simd::Backend;

namespace {

constexpr std::size_t longest_batch = 5 * simd::max_lanes + 3;
constexpr std::size_t row_length = 2 * longest_batch + simd::max_lanes + 1;
constexpr std::size_t row_count = 72;

/// Random inputs, at addresses that no vector is aligned to.
struct Inputs {
  std::vector<std::uint32_t> words = std::vector<std::uint32_t>(row_count * row_length + 1);
  std::array<std::uint32_t, row_length> numbers{};
  std::array<std::uint32_t, row_length> positions{};
  std::array<std::uint32_t, 32> masks{};
  simd::TweakKey key{};

  Inputs() {
    std::mt19937 generator(2015);
    const auto random = [&] { return static_cast<std::uint32_t>(generator()); };
    std::ranges::generate(words, random);
    std::ranges::generate(numbers, random);
    std::ranges::generate(positions, [&] { return random() % 250; });
    std::ranges::generate(masks, random);
    std::ranges::generate(key.seed, random);
    std::ranges::generate(key.sha256_state, random);
    std::ranges::generate(key.sha512_state, [&] { return random() * 0x9e3779b97f4a7c15ULL; });
    std::ranges::generate(key.haraka_constants, random);
  }

  Rows out() { return {&words[1], row_length}; }
  Rows in() { return from_word(out(), 16); }
  [[nodiscard]] simd::Address address(const std::uint32_t* last) const {
    return {0x15, 0xfedcba9876543210, 3, {7, numbers.data()}, {0, &numbers[1]}, {1, last}};
  }
};

/// Compares all memory, so that a kernel that changes an item beyond its count is caught too.
void compare_with_portable(const std::function<void(const Backend&, Inputs&, std::size_t)>& run) {
  static const Inputs original;
  static const std::vector<test::KernelSet> sets = test::kernel_sets();
  for (std::size_t count = 0; count <= longest_batch; ++count) {
    Inputs expected = original;
    run(simd::backends().back(), expected, count);
    REQUIRE((expected.words == original.words) == (count == 0));
    for (std::size_t row = 0; row < row_count; ++row) {
      const std::size_t beyond = 1 + row * row_length + count;
      REQUIRE(expected.words[beyond] == original.words[beyond]);
    }
    for (const test::KernelSet& set : sets) {
      INFO(set.name << ", " << count << " items");
      Inputs got = original;
      run(set.backend, got, count);
      REQUIRE((got.words == expected.words));
    }
  }
}

void compare_masked(const std::function<simd::MaskedHash(const Backend&)>& pick) {
  compare_with_portable([&](const Backend& backend, Inputs& x, std::size_t count) {
    pick(backend).chain(x.in(), x.masks.data(), 3, count);
    pick(backend).parents(x.out(), x.in(), x.masks.data(), count);
  });
}

void compare_tweaked(const std::function<simd::TweakedHash(const Backend&)>& pick) {
  for (const std::size_t node_words : {4, 6, 8}) {
    INFO(node_words << " words");
    compare_with_portable([&](const Backend& backend, Inputs& x, std::size_t count) {
      const simd::TweakedHash kernels = pick(backend);
      const simd::Address anywhere = x.address(&x.numbers[2]);
      simd::Address level = anywhere;
      level.key_pair = same(0x89abcdef);
      level.chain_or_height = same(0x01234567);
      x.key.node_words = node_words;
      if (kernels.chain != nullptr) {
        kernels.chain(x.key, x.address(x.positions.data()), x.in(), 3, count);
        kernels.chain(x.key, anywhere, x.in(), 1, count);
        kernels.chain(x.key, level, x.in(), 1, count);
      }
      kernels.hash(x.key, level, x.in(), x.in(), 2, count);
      kernels.mask(x.key, anywhere, x.in(), 1, count);
      // Each result becomes the first node of the next input. The lengths meet every case of the padding.
      for (std::size_t inputs = 2; inputs <= 7; ++inputs) {
        kernels.mask(x.key, anywhere, x.in(), inputs, count);
        kernels.hash(x.key, anywhere, x.in(), x.in(), inputs, count);
      }
    });
  }
}

} // namespace

TEST_CASE("the moves agree on ragged batches") {
  for (const std::size_t words : {4, 6, 8}) {
    compare_with_portable([&](const Backend& backend, Inputs& x, std::size_t count) {
      backend.moves.pair_up(x.out(), x.in(), words, count);
      backend.moves.swap_if_odd(x.out(), {1, x.numbers.data()}, words, count);
      backend.moves.pair_up(x.in(), x.in(), words, count);
    });
    compare_with_portable([&](const Backend& backend, Inputs& x, std::size_t count) {
      // The positions are below 256. The last field ends with its node, where a sanitizer sees a read too
      // far.
      constexpr std::size_t field_size = 37;
      Buffer fields(256 * field_size + 4 * words);
      std::iota(fields.begin(), fields.end(), 0);
      backend.moves.interleave(x.in(), fields.data(), field_size, {0, x.positions.data()}, words, count);
      backend.moves.interleave(x.out(), fields.data(), field_size, {256, nullptr}, words, count);
    });
  }
}

TEST_CASE("the ChaCha kernels agree on ragged batches") {
  compare_masked([](const Backend& backend) { return backend.chacha; });
  compare_with_portable([](const Backend& backend, Inputs& x, std::size_t count) {
    backend.keystream(x.out(), x.in(), {5, x.numbers.data()}, count);
  });
}

TEST_CASE("the SHA-2 and SHAKE kernels agree on ragged batches") {
  compare_tweaked([](const Backend& backend) { return backend.sha256.tweaked; });
  compare_tweaked([](const Backend& backend) { return backend.tweaked_sha512; });
  compare_tweaked([](const Backend& backend) { return backend.tweaked_shake; });
}

#if SPXSIGN_RESEARCH
TEST_CASE("the AES kernels agree on ragged batches") {
  compare_masked([](const Backend& backend) { return backend.aes.simpira; });
  compare_masked([](const Backend& backend) { return backend.aes.haraka; });
  compare_tweaked([](const Backend& backend) { return backend.aes.tweaked_haraka; });
  compare_masked([](const Backend& backend) { return backend.aes.gravity_haraka; });
  compare_with_portable([](const Backend& backend, Inputs& x, std::size_t count) {
    simd::AesRoundKeys keys{};
    std::copy_n(x.masks.begin(), 8, keys.words);
    backend.aes.expand_key(keys);
    backend.aes.counter_mode(x.out(), keys, {0x01234567, {9, x.numbers.data()}, 3, {5, x.positions.data()}},
                             count);
  });
}
#endif

TEST_CASE("a CPU with no extensions gets the portable back end alone") {
  const std::vector<Backend> backends = simd::backends_for({});
  REQUIRE(backends.size() == 1);
  CHECK(std::string(backends[0].name) == "portable");
  // Even one that has SHA-NI and AES-NI: they are picked only within a vector back end.
  const Backend plain = simd::backends_for({.sha_ni = true, .aes_ni = true}).front();
  CHECK(plain.sha256.blocks == backends[0].sha256.blocks);
  CHECK(plain.aes.haraka512 == backends[0].aes.haraka512);
}
