// How the latest updates of one suite ended. It is kept for `apt status` and `trust check`, and no decision
// rests on it.
#pragma once

#include "core/trust/decision.hpp"
#include "repo/apt/model/address.hpp"
#include "repo/store/store.hpp"

namespace spxsign::apt {

/// Error texts may quote a mirror at any length.
inline constexpr std::size_t longest_cause = 600;

struct Success {
  Time time;
  /// When the newest signature says that it was made.
  Time signed_at;
  /// When too few of the signatures will be left.
  std::optional<Time> expires;
};

struct Setback {
  /// Of the latest one, and of the first since the last success.
  Time time;
  Time since;
  /// As in the JSON output.
  std::string reason;
  std::string cause;
  /// Whether no update has got through since.
  bool stands = false;
};

enum class SetbackKind {
  refusal, ///< the update ended in an error
  outage,  ///< the server was out of reach, which to apt is a warning
  lag,     ///< the old lists were kept, as a mirror or a signature is behind
  package, ///< the gate let a package pass only because the source is report-only
};

/// Changes last only inside TrustStore::modify.
class Outcomes {
public:
  Outcomes(const TrustStore& store, const SuiteAddress& address)
      : database_(store.database()), source_(address.repository.identity()), suite_(address.suite) {}

  [[nodiscard]] std::optional<Success> last_success() const;
  [[nodiscard]] std::optional<Setback> last(SetbackKind kind) const;

  /// It ends every setback, but not a lag if the release is `still_behind` the mirror's.
  void note_success(const Verified& release, Time now, bool still_behind = false) const;
  void note_setback(SetbackKind kind, Reason reason, std::string_view cause, Time now) const;

private:
  /// Ends them all, but for one of the kind that `spared` names.
  void end_setbacks(std::string_view spared = "") const;

  const Database& database_;
  std::string source_;
  std::string suite_;
};

/// Has `note` write into the store at `store_path`. Returns a warning if that failed, since nothing else may.
std::optional<std::string> record_outcome(const std::string& store_path, const SuiteAddress& address,
                                          const std::function<void(const Outcomes&)>& note);

} // namespace spxsign::apt
