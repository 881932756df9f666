// How the latest updates of one suite ended. It is kept for `apt status` and `trust check`, and no decision
// rests on it.
#pragma once

#include "core/trust/decision.hpp"
#include "repo/apt/model/address.hpp"
#include "repo/store/store.hpp"

namespace spxsign::apt {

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
};

/// Changes last only inside TrustStore::modify.
class Outcomes {
public:
  Outcomes(const TrustStore& store, const SuiteAddress& address)
      : database_(store.database()), source_(address.repository.identity()), suite_(address.suite) {}

  [[nodiscard]] std::optional<Success> last_success() const;
  [[nodiscard]] std::optional<Setback> last(SetbackKind kind) const;

  void note_success(const Verified& release, Time now) const;
  void note_setback(SetbackKind kind, Reason reason, std::string_view cause, Time now) const;
  /// An update got through, if only with the old lists.
  void end_setbacks() const;

private:
  const Database& database_;
  std::string source_;
  std::string suite_;
};

} // namespace spxsign::apt
