// A release that is about to be signed, and what the publisher should hear first.
#pragma once

#include "repo/publish/signature_folder.hpp"

namespace spxsign {

struct PublishOptions {
  /// If set, signatures go below this folder instead of beside the release.
  std::string output;
  /// A keyring, revocations, or both. What is published already stays unless this supersedes it.
  KeyringFile keyring;
  /// If there are any, one of their keys must have signed the release.
  std::vector<std::string> openpgp_keyrings;
  bool append = false;
  /// How long a signature stays under its digest once its release is replaced.
  Seconds keep = 7 * day;
  /// A release that is older than this is not signed.
  std::optional<Seconds> max_age;
  /// Of the log that the caller adds the signatures to, if it does.
  std::optional<LogPolicy> log_policy;
  /// If set, signatures that lack a proof which the keyring asks for are not published.
  bool strict = false;
  unsigned threads = 1;
};

struct Proposal {
  [[nodiscard]] bool is_countersigning() const { return !options.output.empty(); }

  SuiteFolder suite;
  std::vector<PublicKey> keys;
  PublishOptions options;
  Time now;
  Release release;
  /// What clients ask for it by. See SuiteFolder::paths_for.
  std::vector<std::string> paths;
};

struct Advice {
  /// Each of both lists as one sentence.
  [[nodiscard]] std::vector<std::string> warnings() const;
  /// `who` is such as "clients that trust key K". A second mention of one cause is dropped.
  void lock_out(Reason reason, std::string_view who, std::string_view cause, std::string hint);

  /// Worth knowing, but every client that took the last release takes this one.
  std::vector<std::string> cautions;
  /// Some clients will refuse the release. With --strict it is not signed.
  std::vector<Error> lockouts;
};

} // namespace spxsign
