// Runs every fuzz target without libFuzzer: on its seeds, on a fixed series of changes to them, and on the
// inputs in corpus/, which are named after their targets.
#include "core/base/text.hpp"
#include "fuzz/target.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/path.hpp"

#include <cstdio>

namespace spxsign::fuzz {
namespace {

constexpr std::size_t changes_per_seed = 150;
/// Beyond this the larger seeds are all signature, which no parser looks into.
constexpr std::size_t structured_start = 1200;

/// Knuth's MMIX generator: the same series with any standard library.
std::size_t next_below(std::uint64_t& state, std::size_t bound) {
  state = state * 6364136223846793005U + 1442695040888963407U;
  return static_cast<std::size_t>(state >> 33) % bound;
}

std::string changed(std::string input, std::uint64_t& state) {
  constexpr std::string_view telling{"\n\r :%-=/#09\xff\0", 13};
  const std::size_t at = next_below(state, std::min(input.size(), structured_start));
  const std::size_t line = input.rfind('\n', at) + 1;
  const std::size_t line_size = std::min(input.find('\n', line), input.size()) + 1 - line;
  switch (next_below(state, 7)) {
  case 0: return input.erase(at);
  case 1: return input.erase(at, 1);
  case 2: return input.erase(line, line_size);
  case 3: return input.insert(line, input.substr(line, line_size));
  case 4: return input.insert(at, 1, telling[next_below(state, telling.size())]);
  case 5: return input.replace(at, 1, 1, telling[next_below(state, telling.size())]);
  default: return input.replace(at, 1, 1, static_cast<char>(input[at] ^ 1 << next_below(state, 8)));
  }
}

void replay(const Target& target, const std::string& corpus) {
  std::size_t runs = 0;
  std::size_t accepted = 0;
  const auto run = [&](std::string_view input) {
    ++runs;
    // A copy of the exact size, so that AddressSanitizer sees a read past its end.
    accepted += accepts(target, as_text(to_buffer(as_bytes(input)))) ? 1 : 0;
  };
  std::uint64_t state = 1;
  run("");
  for (const std::string& seed : target.seeds()) {
    target.run(seed);
    for (std::size_t i = 0; i < changes_per_seed; ++i) {
      run(changed(seed, state));
    }
  }
  for (const std::string& name : list_directory(corpus)) {
    if (name.starts_with(concat(target.name, '-'))) {
      run(as_text(read_file(join_path(corpus, name), mib, "a corpus file")));
    }
  }
  std::puts(concat(target.name, ": accepted ", accepted, " of ", runs).c_str());
}

} // namespace
} // namespace spxsign::fuzz

int main(int count, char** arguments) {
  using namespace spxsign;
  int status = 0;
  for (const fuzz::Target& target : fuzz::all_targets()) {
    if (const auto failure = attempt([&] { fuzz::replay(target, arguments[count - 1]); })) {
      std::puts(concat(target.name, ": FAILED: ", printable(failure->message())).c_str());
      status = 1;
    }
  }
  return status;
}
