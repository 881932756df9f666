// Does the arithmetic for mock.cpp, which as a shared object cannot link our libraries in every build.
// Its input is a line with a key's seed, one with "public", "hedged" or "fixed", one with a context, and a
// text.
#include "core/crypto/registry/registry.hpp"
#include "core/crypto/registry/signing.hpp"

#include <iostream>
#include <iterator>
#include <string>

int main() { // NOLINT(bugprone-exception-escape)
  using namespace spxsign;
  std::string seed;
  std::string job;
  std::string context;
  std::getline(std::getline(std::getline(std::cin, seed), job), context);
  const std::string text(std::istreambuf_iterator<char>(std::cin), {});

  const Scheme& scheme = *find_scheme("SLH-DSA-SHA2-128f");
  const Engine engine = Engine::preferred();
  seed.resize(scheme.random_size);
  const KeyPair pair = signing_with(scheme)->generate(as_bytes(seed), engine);
  const SecretBuffer randomizer = SecretBuffer::random(job == "hedged" ? scheme.randomizer_size : 0);
  std::cout << as_text(job == "public"
                           ? pair.public_key
                           : signing_with(scheme)->sign(pair, message_of(as_bytes(text)), as_bytes(context),
                                                        randomizer.view(), engine));
}
