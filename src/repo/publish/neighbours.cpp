#include "repo/publish/neighbours.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/trust/decision.hpp"
#include "core/trust/release_rules.hpp"
#include "repo/publish/openpgp.hpp"
#include "repo/publish/suite_finder.hpp"

#include <algorithm>

namespace spxsign {
namespace {

struct Neighbour {
  SuiteFolder suite;
  /// Of the keyring that it publishes.
  std::uint64_t serial = 0;
};

/// By the fingerprint of their keyring's first version.
std::map<Fingerprint, std::vector<Neighbour>> suites_by_keyring(const std::string& root) {
  std::vector<SuiteFolder> suites;
  input_failure_of([&] { suites = SuiteFinder().find(root); });
  std::map<Fingerprint, std::vector<Neighbour>> groups;
  for (const SuiteFolder& suite : suites) {
    input_failure_of([&] {
      const std::vector<SignedVersion> versions = read_published_keyring(suite.folder).versions;
      if (!versions.empty()) {
        groups[versions.front().version.fingerprint()].push_back({suite, versions.back().version.serial});
      }
    });
  }
  return groups;
}

/// Why a client with the keyring that `newer` publishes refuses `suite` as it stands, if it does.
std::optional<std::string> refusal_under(const SuiteFolder& newer, const SuiteFolder& suite, Time now) {
  const KeyringFile file = read_published_keyring(newer.folder);
  const Keyring keyring = adopt_keyring(file);
  Trust trust{.revoked = file.self_revoked()};
  trust.entries = {
      std::make_shared<TrustEntry>(TrustEntry{.name = keyring.current.name, .keyring = keyring})};
  const Proposal standing{.suite = suite, .now = now, .release = read_release(suite)};
  std::vector<Acceptance> votes;
  for (const Block& block : last_signed(suite.folder)) {
    votes.push_back({block.statement.key, now, block});
  }
  const std::string path = suite.paths_for(standing.release, false).front();
  if (const std::optional<Error> refusal = refusal_of(
          [&] { decide_again(trust, Subject::of_release(standing.release, {.path = path}), votes); })) {
    return refusal->reason() == Reason::unlogged ? "this one lacks a proof that meets the log policy"
                                                 : "the keys that signed this one are not enough";
  }
  Advice advice;
  if (!keyring.current.openpgp.empty()) {
    check_carried_certificates(standing, keyring.current.openpgp, advice);
  }
  return advice.lockouts.empty() ? std::nullopt
                                 : std::optional<std::string>("this one's OpenPGP signature does not pass");
}

} // namespace

std::vector<std::string> suites_left_behind(const std::string& root, Time now) {
  std::vector<std::string> warnings;
  for (const auto& group : suites_by_keyring(root)) {
    const Neighbour& newest = *std::ranges::max_element(group.second, {}, &Neighbour::serial);
    for (const Neighbour& each : group.second) {
      std::optional<std::string> cause;
      if (each.serial < newest.serial) {
        input_failure_of([&] { cause = refusal_under(newest.suite, each.suite, now); });
      }
      if (cause) {
        warnings.push_back(concat(each.suite.folder, ": clients that also use ", newest.suite.folder,
                                  " will refuse it: that suite brings them version ", newest.serial,
                                  " of the keyring, under which ", *cause,
                                  "; sign it too, with that keyring and its keys"));
      }
    }
  }
  return warnings;
}

} // namespace spxsign
