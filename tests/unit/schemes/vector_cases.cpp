#include "unit/schemes/vector_cases.hpp"

#include "core/base/encoding.hpp"
#include "core/crypto/registry/registry.hpp"
#include "core/crypto/registry/signing.hpp"
#include "core/crypto/slhdsa/slhdsa.hpp"
#include "simd/dispatch.hpp"
#include "unit/catch.hpp"

namespace spxsign::test {

namespace {

/// FIPS 205's slh_sign_internal, which signs the message with no prefix.
const Scheme* without_prefix(const Scheme* scheme) {
  static std::vector<std::unique_ptr<Scheme>> made;
  slhdsa::Instance instance = *slhdsa::instance_of(*scheme);
  instance.rules.takes_context = false;
  return made.emplace_back(slhdsa::make_scheme(instance)).get();
}

SigningCase case_of(const Scheme* scheme, const Record& record) {
  REQUIRE(scheme != nullptr);
  Buffer random = record.bytes("sk");
  if (random.empty()) {
    random = from_hex(record.text("sk_seed") + record.text("sk_prf") + record.text("pk_seed")).value();
  }
  Buffer public_key =
      record.has("pk") ? record.bytes("pk") : to_buffer(ByteView(random).last(scheme->public_key_size));
  random.resize(scheme->random_size);
  return {scheme, record, random, public_key};
}

std::vector<SigningCase> read_cases() {
  std::vector<SigningCase> cases;
  const auto add = [&](const std::string& file, const std::string& pointer, const std::string& prefix) {
    for (const Record& record : records(file, pointer)) {
      const Scheme* scheme = find_or_spell_scheme(record.has("set") ? prefix + record.text("set") : file);
      cases.push_back(case_of(pointer == "/internal_cases" ? without_prefix(scheme) : scheme, record));
    }
  };
  add("sphincs-256", "/cases", "");
  add("slh-dsa", "/keyGen", "");
  add("slh-dsa", "/sigGen", "");
  add("slh-dsa-few", "/cases", "SPHINCS+-");
  add("slh-dsa-few", "/internal_cases", "SPHINCS+-");
  add("sp800-230", "/small_cases", "");
  if (SPXSIGN_RESEARCH != 0) {
    add("sphincs-256-simpira", "/cases", "");
    add("sphincs-256-haraka", "/cases", "");
    add("sphincs-plus", "/cases", "");
    add("sp800-230", "/cases", "");
  }
  return cases;
}

} // namespace

bool SigningCase::is_quick_on(const Engine& engine) const {
  const slhdsa::Parameters* p = slhdsa::parameters_of(*scheme);
  if (p == nullptr) {
    return true;
  }
  const std::uint64_t tree = std::uint64_t{p->len()} * p->w << p->tree_height();
  const std::uint64_t hashes = record.has("msg") ? p->d * tree + (std::uint64_t{3} * p->k << p->a) : tree;
  return hashes <= (engine.backend == &simd::backends().front() ? 4'000'000 : 300'000);
}

void SigningCase::reproduce(const Engine& engine) const {
  INFO(scheme->name << " on " << backend_name(engine));
  const KeyPair key = signing_with(*scheme)->generate(random, engine);
  CHECK(to_hex(key.public_key) == to_hex(public_key));
  if (record.has("sk")) {
    CHECK(to_hex(key.secret_key.view()) == record.text("sk"));
  }
  if (record.has("msg")) {
    const Buffer message = record.bytes("msg");
    const Buffer context = record.bytes("ctx");
    const Buffer randomizer = record.bytes(record.has("optrand") ? "optrand" : "addrnd");
    const Buffer signature =
        signing_with(*scheme)->sign(key, message_of(message), context, randomizer, engine);
    CHECK(sha256_hex(signature) == record.text("sig_sha256"));
    CHECK(scheme->verify(public_key, message_of(message), context, signature, engine));
  }
}

const std::vector<SigningCase>& signing_cases() {
  static const std::vector<SigningCase> cases = read_cases();
  return cases;
}

} // namespace spxsign::test
