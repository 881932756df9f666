// A fuzz target is a plain function, so that any compiler can replay what libFuzzer would feed it.
#pragma once

#include "core/base/error.hpp"

#include <stdexcept>
#include <vector>

namespace spxsign::fuzz {

using Seeds = std::vector<std::string>;

struct Target {
  std::string_view name;
  /// Refuses its input by throwing an Error. Any other exception is a finding.
  void (*run)(std::string_view input);
  /// Inputs that it accepts.
  Seeds (*seeds)();
};

/// Our own formats.
std::vector<Target> format_targets();
/// What Debian's programs and others write.
std::vector<Target> foreign_targets();
/// What spxsign keeps for itself.
std::vector<Target> local_targets();
/// The formats of a transparency log.
std::vector<Target> log_targets();
/// Its tiles, and its witnesses' answers.
std::vector<Target> tile_targets();
/// Both sides of a conversation with a signer.
std::vector<Target> serve_targets();

inline std::vector<Target> all_targets() {
  std::vector<Target> all = format_targets();
  for (const std::vector<Target>& more :
       {foreign_targets(), local_targets(), log_targets(), tile_targets(), serve_targets()}) {
    all.insert(all.end(), more.begin(), more.end());
  }
  return all;
}

inline void ensure(bool holds, const char* claim) {
  if (!holds) {
    throw std::logic_error(std::string("it should hold that ") + claim);
  }
}

/// For work on what was accepted, which must not be refused in its turn.
template <class Work> auto surely(Work&& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw std::logic_error("what was accepted is refused now: " + error.message());
  }
}

/// Whether the target accepts the input.
inline bool accepts(const Target& target, std::string_view input) {
  try {
    target.run(input);
    return true;
  } catch (const Error& error) {
    ensure(error.reason() != Reason::internal && !error.cause().empty() && !error.hint().empty(),
           "a refusal has a cause and a next step");
    return false;
  }
}

} // namespace spxsign::fuzz
