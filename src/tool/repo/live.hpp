// Operands that are URIs, for the commands that fetch from a server.
#pragma once

#include "repo/apt/live/live_suite.hpp"
#include "tool/cli/invocation.hpp"

namespace spxsign {

namespace live_option {
inline constexpr Option suite{"--suite", "SUITE", "Fetch this suite from the URI, as a client would",
                              repeatable};
inline constexpr Option origin{"--origin", "TEXT", "With --suite: what the release's Origin must say"};
} // namespace live_option

/// A folder whose name looks like one is still a folder.
bool is_uri(const std::string& word);
/// Throws a usage error for anything else.
apt::Uri fetchable_uri(const std::string& word);

/// Whether the operands are to be fetched. Throws if a URI or --origin comes without --suite.
bool names_live_suites(const Invocation& call);

/// Runs `work` for each --suite of each operand, and returns whether all went well. A failure is reported,
/// and stops none of the others. `signatures` is where our files are, if not in the repository.
bool for_each_live_suite(const Invocation& call, const std::optional<apt::Uri>& signatures,
                         const std::function<void(apt::LiveSuite&)>& work);

} // namespace spxsign
