// The last check before dpkg, for what never went through the transport.
#pragma once

#include "core/base/error.hpp"
#include "core/base/time.hpp"
#include "repo/apt/gate/hook.hpp"
#include "repo/apt/model/address.hpp"

namespace spxsign::apt {

/// The only reasons for which a package passes.
enum class Ground {
  signature,        ///< it is a local file, and the signature beside it holds
  enrolled_source,  ///< an index under an accepted release lists its digest
  other_source,     ///< a source that is not enrolled lists it, and the policy allows those
  local_file,       ///< no enrolled source can have supplied it, and the policy allows such files
  nothing_enrolled, ///< none of apt's sources is enrolled, and the policy allows that
};

std::string_view describe(Ground ground);

struct Verdict {
  /// Why the package may be installed, if it may.
  std::optional<Ground> ground;
  /// Why it may not. Beside a ground: why it would not, if the report-only sources were enforced.
  std::optional<Error> objection;
  /// In that case, those of them that offer it.
  std::vector<SuiteAddress> reporters;
};

/// For each arrival, in their order.
std::vector<Verdict> judge_arrivals(const HookInput& input, Time now);

} // namespace spxsign::apt
