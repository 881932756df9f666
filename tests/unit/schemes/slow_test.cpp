#include "core/crypto/registry/selftest.hpp"
#include "unit/catch.hpp"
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
