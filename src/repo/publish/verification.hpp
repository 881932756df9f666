// Verifies a suite on disk as a client would.
#pragma once

#include "core/trust/decision.hpp"
#include "repo/publish/suite.hpp"

namespace spxsign {

/// The entries and revocations that concern the keys of these signatures.
using TrustLookup = std::function<Trust(const Signatures&)>;

struct VerifiedRelease {
  /// With the date of its signature, if it has none of its own.
  Release release;
  /// Under dists/; empty for a flat repository.
  std::string path;
  Verified verified;
  /// Links to its folder under which clients would refuse it.
  std::vector<std::string> unsigned_paths;
};

/// A keyring or a revocation beside the signatures counts, but is not stored.
/// `elsewhere` is the folder of the signatures, or empty if they are in the repository.
VerifiedRelease verify_suite(const SuiteFolder& suite, const std::string& elsewhere,
                             const TrustLookup& lookup, Time now,
                             const std::function<void(const Error&)>& ignored);

} // namespace spxsign
