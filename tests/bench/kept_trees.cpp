// Times one computation of a signature without the kept trees and with them, in turns. The message is always
// the same, so the second is what a signer takes when it has met this signature's upper trees before.
//
// usage: bench-kept-trees ALGORITHM...
#include "core/crypto/registry/registry.hpp"
#include "core/crypto/registry/selftest.hpp"
#include "core/crypto/registry/signing.hpp"

#include <algorithm>
#include <chrono>
#include <iostream>

namespace spxsign {
namespace {

using Milliseconds = std::chrono::duration<double, std::milli>;

Milliseconds time_signature(const Scheme& scheme, const KeyPair& key) {
  const auto start = std::chrono::steady_clock::now();
  static_cast<void>(signing_with(scheme)->sign(key, message_of({}), {}, {}, Engine::preferred()));
  return std::chrono::steady_clock::now() - start;
}

void compare(const Scheme& scheme) {
  const Buffer random = test_pattern(scheme.random_size);
  const KeyPair plain = signing_with(scheme)->generate(random, Engine::preferred());
  KeyPair keeping = signing_with(scheme)->generate(random, Engine::preferred());
  keeping.kept_trees = std::make_unique<KeptTrees>();
  Milliseconds without = Milliseconds::max();
  Milliseconds with = Milliseconds::max();
  for (int round = 0; round < 30; ++round) {
    without = std::min(without, time_signature(scheme, plain));
    with = std::min(with, time_signature(scheme, keeping));
  }
  std::cout << scheme.name << ": " << without.count() << " ms without, " << with.count() << " ms with; ratio "
            << without / with << '\n';
}

} // namespace
} // namespace spxsign

int main(int count, char** arguments) {
  for (const char* name : std::span(arguments, count).subspan(1)) {
    const spxsign::Scheme* scheme = spxsign::find_scheme(name);
    if (scheme == nullptr) {
      std::cerr << "there is no algorithm named " << name << '\n';
      return 2;
    }
    spxsign::compare(*scheme);
  }
}
