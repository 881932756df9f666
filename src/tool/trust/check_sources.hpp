// The part of `trust check` that looks at apt's enrolled sources.
#pragma once

#include "tool/cli/invocation.hpp"

namespace spxsign {

inline constexpr Option check_max_age{"--max-age", "TIME",
                                      "Fail for an enrolled source whose release is older than this"};
inline constexpr Option check_signed_within{"--signed-within", "TIME",
                                            "Fail for an enrolled source whose signature is older than this"};

/// Reports on each enrolled source, if one of those options asks for that or if apt's trust store is among
/// `stores`. Returns whether it is among them.
bool check_sources(const Invocation& invocation, const std::vector<std::string>& stores, Time now);

} // namespace spxsign
