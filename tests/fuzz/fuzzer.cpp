// The entry points for libFuzzer. One program serves all targets; scripts/fuzz builds and runs it.
#include "core/base/text.hpp"
#include "fuzz/target.hpp"
#include "repo/os/file/output.hpp"

#include <cstdio>
#include <cstdlib>

namespace {

spxsign::fuzz::Target chosen;

} // namespace

/// Takes the target from $FUZZ_TARGET and puts its seeds into the corpus, which is the last argument.
/// Without a target it lists them all.
// NOLINTNEXTLINE(readability-identifier-naming, readability-non-const-parameter)
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  using namespace spxsign;
  const char* const name = std::getenv("FUZZ_TARGET");
  for (const fuzz::Target& target : fuzz::all_targets()) {
    if (name == nullptr) {
      std::puts(std::string(target.name).c_str());
    } else if (target.name == name) {
      chosen = target;
    }
  }
  if (chosen.run == nullptr) {
    std::exit(name == nullptr ? EXIT_SUCCESS : EXIT_FAILURE);
  }
  if (const std::string_view corpus = (*arguments)[*count - 1]; corpus.ends_with('/')) {
    int number = 0;
    for (const std::string& seed : chosen.seeds()) {
      write_file(concat(corpus, "seed-", ++number), as_bytes(seed));
    }
  }
  return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  spxsign::fuzz::accepts(chosen, spxsign::as_text({data, size}));
  return 0;
}
