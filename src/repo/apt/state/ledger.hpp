// What the trust store remembers of one suite: how far it has got, and which releases apt was given.
#pragma once

#include "core/trust/decision.hpp"
#include "core/trust/release_rules.hpp"
#include "repo/apt/model/address.hpp"
#include "repo/store/store.hpp"

namespace spxsign::apt {

/// Changes last only inside TrustStore::modify.
class Ledger {
public:
  Ledger(const TrustStore& store, const SuiteAddress& address);

  /// The latest release that each key has signed.
  [[nodiscard]] std::vector<Floor> floors() const;
  /// The keys under which that release was accepted, each with the proof that counted, if one was asked for.
  [[nodiscard]] std::vector<Acceptance> acceptances(const Sha256Digest& digest) const;
  /// When an update first found a signature missing, if none has been accepted since.
  [[nodiscard]] std::optional<Time> lagging_since() const;

  /// Whether `accept` would change nothing.
  [[nodiscard]] bool has_accepted(const Verified& release) const;
  /// `stored` is the release in apt's lists, which stays there if the rest of this update fails.
  void accept(const Verified& release, const std::optional<Sha256Digest>& stored, Time now) const;
  void start_lagging(Time now) const;

private:
  template <class Value> Value stored_hex(const std::string& text) const;

  const TrustStore& store_;
  const Database& database_;
  /// With its port as the source writes it, which is how 0.1.0 stored it.
  std::string source_;
  /// With and without a default port. All of these share their floors.
  std::vector<std::string> spellings_;
  std::string suite_;
};

/// The signature with only what was checked: no evidence but the proof that counted.
Block checked_block(const Verified& release, const Verified::Signing& signing);

/// Of all suites of one repository, or with nothing given, of all repositories. Returns whether there was
/// any.
bool forget_ledgers(const TrustStore& store, const std::optional<Uri>& repository);

} // namespace spxsign::apt
