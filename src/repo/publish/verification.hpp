// Verifies a suite on disk as a client would.
#pragma once

#include "core/format/keyring/keyring_file.hpp"
#include "core/trust/decision.hpp"
#include "core/trust/release_rules.hpp"
#include "repo/publish/suite.hpp"

namespace spxsign {

/// The entries and revocations that concern the keys of these signatures.
using TrustLookup = std::function<Trust(const Signatures&)>;
/// WantedRelease::most_ahead for a release at a path. It is asked only about one that is dated ahead.
using AheadLookup = std::function<std::optional<Seconds>(const Release&, const std::string& path)>;

struct VerifiedRelease {
  /// With the date of its signature, if it has none of its own.
  Release release;
  /// Under dists/; empty for a flat repository.
  std::string path;
  Verified verified;
  /// Links to its folder under which clients would refuse it.
  std::vector<std::string> unsigned_paths;
};

/// Decides on one signature file, after taking in whatever is genuine in `offered`. `ignored` is told of the
/// rest.
VerifiedRelease verify_offer(Release release, const WantedRelease& wanted, const Signatures& signatures,
                             const KeyringFile& offered, const TrustLookup& lookup, Time now,
                             const std::function<void(const Error&)>& ignored);

/// A keyring or a revocation beside the signatures counts, but is not stored.
/// `elsewhere` is the folder of the signatures, or empty if they are in the repository.
VerifiedRelease verify_suite(const SuiteFolder& suite, const std::string& elsewhere,
                             const TrustLookup& lookup, Time now, const AheadLookup& most_ahead,
                             const std::function<void(const Error&)>& ignored);

} // namespace spxsign
