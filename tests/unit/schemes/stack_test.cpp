// Runs work on a stack of the test's own, and searches it afterwards for pieces of the key.
#include "core/crypto/hash/words.hpp"
#include "core/crypto/registry/registry.hpp"
#include "core/crypto/registry/selftest.hpp"
#include "core/crypto/registry/signing.hpp"
#include "unit/catch.hpp"

#include <algorithm>
#include <random>

#include <pthread.h>
#include <sys/mman.h>

using namespace spxsign;

namespace {

constexpr std::size_t stack_size = 2 * mib;

/// Kernels hold a secret as separate words, in either byte order.
std::size_t traces_on_stack(ByteView secret, std::function<void()> work) {
  void* stack = mmap(nullptr, stack_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  pthread_attr_t attributes;
  pthread_t thread;
  const auto run = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  REQUIRE(pthread_attr_init(&attributes) == 0);
  REQUIRE(pthread_attr_setstack(&attributes, stack, stack_size) == 0);
  REQUIRE(pthread_create(&thread, &attributes, run, &work) == 0);
  REQUIRE(pthread_join(thread, nullptr) == 0);
  pthread_attr_destroy(&attributes);

  std::size_t traces = 0;
  for (std::size_t i = 0; i < secret.size() / 4; ++i) {
    for (const std::uint32_t word : {load_word<std::endian::little, std::uint32_t>(secret, i),
                                     load_word<std::endian::big, std::uint32_t>(secret, i)}) {
      traces += memmem(stack, stack_size, &word, sizeof word) != nullptr ? 1 : 0;
    }
  }
  munmap(stack, stack_size);
  return traces;
}

Buffer seeded_bytes(std::size_t size) {
  std::mt19937 generator(205);
  Buffer bytes(size);
  std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(generator()); });
  return bytes;
}

} // namespace

TEST_CASE("control: a secret that is left on the stack is found") {
  const Buffer secret = seeded_bytes(16);
  CHECK(traces_on_stack(secret, [&] {
          // Deep enough that what the thread does as it ends leaves it alone.
          auto* deep = static_cast<volatile std::uint8_t*>(__builtin_alloca(16 * kib));
          std::ranges::copy(secret, deep);
        }) == 4);
}

TEST_CASE("key generation and signing leave no word of the secret key on the stack") {
  std::vector<std::string_view> names = {"SPHINCS-256", "SPHINCS+-SHA2-n16-h8-d2-a8-k4-w16",
                                         "SPHINCS+-SHA2-n32-h8-d2-a8-k4-w16",
                                         "SPHINCS+-SHAKE-n24-h8-d2-a8-k4-w16"};
  if (SPXSIGN_RESEARCH != 0) {
    names.emplace_back("Gravity-SPHINCS-test");
  }
  for (const std::string_view name : names) {
    const Scheme& scheme = *find_or_spell_scheme(name);
    const Buffer random = seeded_bytes(scheme.random_size);
    // SK1 and SK2 lie around the public masks; SK.seed and SK.prf come before the public seed.
    // Gravity-SPHINCS has its two secrets at the ends too.
    const bool classic = scheme.randomizer_size == 0;
    Buffer secret = to_buffer(ByteView(random).first(classic ? 32 : 2 * scheme.randomizer_size));
    append(secret, ByteView(random).last(classic ? 32 : 0));

    for (const Engine& engine : all_engines()) {
      INFO(name << " on " << backend_name(engine));
      KeyPair key;
      const Buffer message = test_pattern(3000);
      CHECK(traces_on_stack(secret, [&] { key = signing_with(scheme)->generate(random, engine); }) == 0);
      CHECK(traces_on_stack(secret, [&] {
              static_cast<void>(signing_with(scheme)->sign(key, message_of(message), {}, {}, engine));
            }) == 0);
    }
  }
}
