#include "core/crypto/registry/selftest.hpp"

#include "core/base/encoding.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/crypto/gravity/signing.hpp"
#include "core/crypto/hash/sha2.hpp"
#include "core/crypto/registry/registry.hpp"
#include "core/crypto/registry/signing.hpp"
#include "core/crypto/slhdsa/slhdsa.hpp"
#include "simd/dispatch.hpp"

namespace spxsign {

namespace {

constexpr KnownAnswer built_in_answers[] = {
    // From SUPERCOP's sphincs256/ref.
    {"SPHINCS-256", "98970bdae4a871b488ee4e3da4b1f432"},
    // From OpenSSL 4.0.
    {"SLH-DSA-SHA2-128f", "b6bef47c685ff9e264c841dda3a36ea4"},
    {"SLH-DSA-SHA2-192f", "f30d3cff62503fceee11e4b8673cc0c3"},
    {"SLH-DSA-SHA2-256f", "95d3c4dda16409a53538eebfc93336eb"},
    {"SLH-DSA-SHAKE-128f", "680b0780e6561e2b8143d6af359f4f8c"},
    {"SLH-DSA-SHAKE-192f", "1b80be1abee273adf2752fd3398077de"},
    {"SLH-DSA-SHAKE-256f", "940aeea1a39d02b24c37a0ac095bb59b"},
    // From kste/sphincs, with its multi-block Simpira corrected to agree with its single-block one.
    {"SPHINCS-256-Haraka", "ea3144611e968c03d53aeae8ea1a39f5"},
    {"SPHINCS-256-Simpira", "7357084102c435371a5a545bb8245f1e"},
    // From sphincs/sphincsplus.
    {"SPHINCS+-SHA2-128f-robust", "048c27191f7c3461cf9b956312421dac"},
    {"SPHINCS+-SHA2-192f-robust", "a16c81c917a37921703efaa1e98e65de"},
    {"SPHINCS+-SHA2-256f-robust", "241640bab039ec18f9fc7524a922f3af"},
    {"SPHINCS+-SHAKE-128f-robust", "bb988c492fa77b714711a3c7cbbecb61"},
    {"SPHINCS+-SHAKE-192f-robust", "65c37fec9ea4fe0339babc7277e452fd"},
    {"SPHINCS+-SHAKE-256f-robust", "98c20ffaf6ce75bedf6bcf167f92ca18"},
    {"SPHINCS+-Haraka-128f-simple", "baf4b54f9a20b17ea46d57494152f325"},
    {"SPHINCS+-Haraka-128f-robust", "8571d74f22386884d89916b7afe48aad"},
    {"SPHINCS+-Haraka-192f-robust", "349940b8b270ebb7a4f488d1df45e885"},
    {"SPHINCS+-Haraka-256f-robust", "8eb697a50ec14f3e0cacb49845e8a5d9"},
    // From gravity-postquantum/gravity-sphincs, with its compact signature filled up with zeros.
    {gravity::test_set.name, "76c44804d349ac2477c6ffa069c99a4d"},
};

bool uses_kernels_of(const Scheme& tested, const Scheme& scheme) {
  const slhdsa::Instance* a = slhdsa::instance_of(tested);
  const slhdsa::Instance* b = slhdsa::instance_of(scheme);
  if (a == nullptr || b == nullptr) {
    const auto is_gravity = [](const Scheme& one) {
      return dynamic_cast<const gravity::Gravity*>(&one) != nullptr;
    };
    return &tested == &scheme || (is_gravity(tested) && is_gravity(scheme));
  }
  return a->family == b->family && a->parameters.n == b->parameters.n &&
         (a->rules.robust || !b->rules.robust);
}

bool signs_as_known(const Scheme& scheme, std::string_view digest, const Engine& engine) {
  const KeyPair key = signing_with(scheme)->generate(test_pattern(scheme.random_size), engine);
  const Buffer context = test_pattern(scheme.takes_context ? 7 : 0);
  const Buffer message = test_pattern(200);
  const Buffer signature = signing_with(scheme)->sign(key, message_of(message), context,
                                                      test_pattern(scheme.randomizer_size), engine);

  Sha256 hash(*engine.backend);
  hash.update(key.public_key);
  hash.update(signature);
  const auto holds_for = [&](ByteView text) {
    return scheme.verify(key.public_key, message_of(text), context, signature, engine);
  };
  return to_hex(hash.finish()).substr(0, 32) == digest && holds_for(message) && !holds_for(test_pattern(201));
}

} // namespace

Buffer test_pattern(std::size_t size) {
  Buffer bytes(size);
  for (std::uint64_t i = 0; std::uint8_t& byte : bytes) {
    byte = static_cast<std::uint8_t>((size + i * i) % 251);
    ++i;
  }
  return bytes;
}

std::vector<KnownAnswer> known_answers() {
  std::vector<KnownAnswer> answers;
  for (const KnownAnswer& answer : built_in_answers) {
    if (find_or_spell_scheme(answer.scheme) != nullptr) {
      answers.push_back(answer);
    }
  }
  return answers;
}

bool reproduces(const KnownAnswer& answer, const Engine& engine) {
  try {
    const Scheme* scheme = find_or_spell_scheme(answer.scheme);
    return scheme != nullptr && signs_as_known(*scheme, answer.digest, engine);
  } catch (const Error& error) {
    if (error.reason() != Reason::fault) {
      throw;
    }
    return false;
  }
}

std::vector<Engine> all_engines(unsigned threads) {
  std::vector<Engine> engines;
  for (const simd::Backend& backend : simd::backends()) {
    engines.push_back({.backend = &backend, .threads = threads});
  }
  return engines;
}

Error selftest_failure(const KnownAnswer& answer, const Engine& engine) {
  return {Reason::fault,
          concat("the self-test of ", answer.scheme, " failed on the ", backend_name(engine), " back end"),
          "make no key and no signature with this program on this machine; try another of either"};
}

void require_selftest(const Scheme& scheme) {
  for (const KnownAnswer& answer : known_answers()) {
    if (uses_kernels_of(*find_or_spell_scheme(answer.scheme), scheme)) {
      for (const Engine& engine : all_engines()) {
        if (!reproduces(answer, engine)) {
          throw selftest_failure(answer, engine);
        }
      }
      return;
    }
  }
  throw Error(Reason::internal, concat("no known answer covers ", scheme.name), "please report this");
}

} // namespace spxsign
