// Whether each of apt's sources is protected and moving. `apt status` and `trust check` both report this.
#pragma once

#include "repo/apt/state/outcomes.hpp"
#include "repo/apt/state/survey.hpp"

namespace spxsign::apt {

/// A server may be out of reach for this long before someone has to look into it.
inline constexpr Seconds longest_outage = 7 * day;

enum class SourceState {
  unprotected, ///< not enrolled
  reporting,   ///< spelled "report-only": checked, but nothing is refused
  pending,     ///< enrolled, and not yet updated
  healthy,     ///< spelled "protected"
  held,        ///< protected, but not getting what the publisher releases
  broken,      ///< apt can get round the transport, or has lists that do not count
};

std::string_view state_word(SourceState state);

struct SourceHealth {
  SuiteAddress address;
  std::optional<Enrolment> enrolment;
  SourceState state = SourceState::unprotected;
  /// Set exactly if it is held or broken.
  std::optional<Error> fault;
  /// For one that only reports: what would hold it back or break it, if it were enforced.
  std::optional<Error> would_refuse;
  /// The release in apt's lists.
  std::optional<ReleaseMark> release;
  std::optional<Success> last_success;
  std::optional<Setback> last_refusal;
  std::optional<Setback> last_outage;
  std::optional<Setback> last_lag;
  std::optional<Setback> last_package;
  /// While a new release lacks its signature, or the mirror is behind: when that becomes an error.
  std::optional<Time> grace_deadline;
  /// If its keyring carries OpenPGP certificates: their file, and whether Signed-By names it.
  std::optional<std::string> certificates;
  bool uses_certificates = false;
};

/// In the order of apt's sources.
std::vector<SourceHealth> examine_sources(const Config& config, const Survey& survey, Time now);

} // namespace spxsign::apt
