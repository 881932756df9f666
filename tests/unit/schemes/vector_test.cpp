#include "core/crypto/registry/registry.hpp"
#include "core/crypto/registry/selftest.hpp"
#include "unit/catch.hpp"
#include "unit/schemes/vector_cases.hpp"

using namespace spxsign;

namespace {

bool accepts(const Scheme& scheme, ByteView public_key, const test::Record& record, const Engine& engine) {
  const Buffer message = record.bytes("msg");
  return scheme.verify(public_key, message_of(message), record.bytes("ctx"), record.bytes("sig"), engine);
}

} // namespace

TEST_CASE("every back end reproduces the quick published cases", "[.][vectors]") {
  for (Engine engine : all_engines()) {
    for (const test::SigningCase& published : test::signing_cases()) {
      if (published.is_quick_on(engine)) {
        engine.threads = 3 - engine.threads; // One thread and several take different paths.
        published.reproduce(engine);
      }
    }
  }
}

TEST_CASE("every back end accepts the published signatures, however slow to make", "[.][vectors]") {
  for (const Engine& engine : all_engines()) {
    for (const test::SigningCase& published : test::signing_cases()) {
      if (published.record.has("sig")) {
        INFO(published.scheme->name << " on " << backend_name(engine));
        CHECK(accepts(*published.scheme, published.public_key, published.record, engine));
      }
    }
  }
}

TEST_CASE("every back end gives the published verdicts on whole and altered signatures", "[.][vectors]") {
  for (const test::Record& record : test::records("slh-dsa", "/sigVer")) {
    for (const Engine& engine : all_engines()) {
      INFO(record.text("set") << " on " << backend_name(engine));
      CHECK(accepts(*find_scheme(record.text("set")), record.bytes("pk"), record, engine) ==
            (record.text("valid") == "true"));
    }
  }
}
