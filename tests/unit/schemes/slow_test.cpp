#include "core/crypto/registry/selftest.hpp"
#include "unit/catch.hpp"
#include "unit/schemes/gravity_cases.hpp"
#include "unit/schemes/vector_cases.hpp"

#include <cstdio>
#include <thread>

using namespace spxsign;

TEST_CASE("every back end reproduces the slow published cases") {
  for (const Engine& engine : all_engines(std::thread::hardware_concurrency())) {
    for (const test::SigningCase& published : test::signing_cases()) {
      if (!published.is_quick_on(engine)) {
        published.reproduce(engine);
        std::printf("ran %s on %s\n", published.scheme->name.c_str(),
                    std::string(backend_name(engine)).c_str());
        std::fflush(stdout);
      }
    }
  }
}

#if SPXSIGN_RESEARCH
TEST_CASE("every back end reproduces the published signatures of Gravity-SPHINCS") {
  const unsigned threads = std::thread::hardware_concurrency();
  for (const test::Record& published_key : test::records("gravity", "/keys")) {
    const KeyPair key = test::reproduce_gravity_key(published_key, Engine::preferred(threads));
    for (const test::Record& record : test::records("gravity", "/cases")) {
      for (const Engine& engine : all_engines(threads)) {
        if (record.text("pk") == published_key.text("pk")) {
          test::reproduce_gravity_case(record, key, engine);
        }
      }
    }
  }
}

TEST_CASE("every back end reproduces the published keys of Gravity-SPHINCS") {
  for (const Engine& engine : all_engines(std::thread::hardware_concurrency())) {
    for (const test::Record& published_key : test::records("gravity", "/keys")) {
      test::reproduce_gravity_key(published_key, engine);
    }
  }
}
#endif
