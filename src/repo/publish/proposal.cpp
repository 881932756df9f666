#include "repo/publish/proposal.hpp"

#include "core/base/text.hpp"

#include <algorithm>

namespace spxsign {

std::vector<std::string> Advice::warnings() const {
  std::vector<std::string> all = cautions;
  for (const Error& lockout : lockouts) {
    all.push_back(concat(lockout.cause(), "; ", lockout.hint()));
  }
  return all;
}

void Advice::lock_out(Reason reason, std::string_view who, std::string_view cause, std::string hint) {
  if (std::ranges::none_of(lockouts, [&](const Error& known) { return known.cause().ends_with(cause); })) {
    lockouts.emplace_back(reason, concat(who, " will refuse it: ", cause), std::move(hint));
  }
}

} // namespace spxsign
