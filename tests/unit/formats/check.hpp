// What the tests of formats and parsers share.
#pragma once

#include "core/base/text.hpp"
#include "fuzz/samples.hpp"
#include "unit/catch.hpp"

namespace spxsign::test {

using Reader = std::function<void(ByteView)>;

/// "reason: cause", or "ok".
inline std::string verdict(const Reader& read, std::string_view input) {
  const std::optional<Error> error = attempt([&] { read(as_bytes(input)); });
  return error ? concat(reason_word(error->reason()), ": ", error->cause()) : "ok";
}

/// Checks the verdict's reason, and that its cause has some words. `wanted` is "reason: words", or "ok".
inline void check_verdict(const Reader& read, std::string_view input, std::string_view wanted) {
  const std::string found = verdict(read, input);
  INFO(printable(input.substr(0, 200)) << "\nwanted: " << wanted << "\nfound: " << printable(found));
  const bool same_reason = found.starts_with(take_until(wanted, ':'));
  CHECK((same_reason && found.find(trim(wanted)) != std::string::npos));
}

struct Edit {
  std::string from;
  std::string to;
  std::string_view wanted;
};

/// `good` is accepted, and each edit to it alone gets its verdict.
inline void check_edits(const Reader& read, std::string_view good, std::initializer_list<Edit> edits) {
  check_verdict(read, good, "ok");
  for (const Edit& edit : edits) {
    INFO(printable(edit.from) << " -> " << printable(edit.to.substr(0, 200)));
    check_verdict(read, sample::replaced(good, edit.from, edit.to), edit.wanted);
  }
}

} // namespace spxsign::test

using namespace spxsign;
using namespace spxsign::test;
using namespace std::string_literals;
using sample::replaced;
using sample::text_of;
