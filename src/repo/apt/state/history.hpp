// The releases that this machine has accepted, with their places in a log. No decision rests on this record,
// and it outlives a source's enrolment.
#pragma once

#include "core/trust/decision.hpp"
#include "repo/store/store.hpp"

namespace spxsign::apt {

/// How many signatures are remembered for each suite. The oldest make room.
inline constexpr std::int64_t history_kept = 1000;

/// One signature that counted.
struct HistoryItem {
  Time accepted;
  /// The repository's URI without its scheme.
  std::string source;
  std::string suite;
  /// In hex: the SHA-256 of the release's canonical text, and the key.
  std::string digest;
  std::string key;
  /// Only if the keyring asked for a proof.
  std::optional<LogPlace> place;
  /// With a place: the log's hash of the entry, in hex.
  std::string entry;
};

/// Within TrustStore::modify, and before the ledger takes the release. What is there already is not added
/// again.
void add_to_history(const TrustStore& store, const std::string& source, const std::string& suite,
                    const Verified& release, Time now);

/// Of all suites, the oldest first.
std::vector<HistoryItem> read_history(const TrustStore& store);

} // namespace spxsign::apt
