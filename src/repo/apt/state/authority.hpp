// Whom one enrolled suite must be signed by, and what it has had so far, as one state of the trust store
// says.
#pragma once

#include "core/format/release/release.hpp"
#include "core/trust/release_rules.hpp"
#include "repo/apt/model/clock.hpp"
#include "repo/apt/state/enrolment.hpp"
#include "repo/apt/state/ledger.hpp"

namespace spxsign::apt {

/// Refers to its arguments.
class Authority {
public:
  /// Throws if the store lacks the entry that the enrolment names.
  Authority(const Config& config, const Enrolment& enrolment, const SuiteAddress& address,
            const TrustStore& store);

  [[nodiscard]] const TrustEntry& entry() const { return *trust_.entries.front(); }
  /// Everywhere; the entry's keyring may have revoked more.
  [[nodiscard]] const Revoked& revoked() const { return trust_.revoked; }
  [[nodiscard]] const Ledger& ledger() const { return ledger_; }
  /// Those of keys that are not revoked, the latest first.
  [[nodiscard]] std::vector<ReleaseMark> floors() const;

  /// What a new release's date is held against. It is read beforehand, because a child process has lost the
  /// store's open file, and may not be allowed to read apt's sources.
  struct DateLimits {
    std::vector<Floor> floors;
    ClockRule clock;
  };
  [[nodiscard]] DateLimits date_limits() const { return {ledger_.floors(), {config_, address_}}; }

  /// The decision about a new release. Reads no file.
  [[nodiscard]] Verified verify(Release release, const Signatures& signatures, const DateLimits& limits,
                                Time now) const;

  /// Throws unless this file from apt's lists was accepted under keys whose word still counts; their expiry
  /// since then is no reason. The fields of a file that was never accepted are not parsed. Writes nothing.
  [[nodiscard]] Release stored_release(std::string_view file) const;

private:
  [[nodiscard]] WantedRelease wanted() const;

  const Config& config_;
  const Enrolment& enrolment_;
  const SuiteAddress& address_;
  Ledger ledger_;
  Trust trust_;
};

} // namespace spxsign::apt
