// Signing a suite takes three steps: prepare, have the statements signed, publish. The middle one may happen
// on another machine, and the other two in different runs.
#pragma once

#include "core/format/release/signing.hpp"
#include "repo/publish/proposal.hpp"

#include <set>

namespace spxsign {

class Publication {
public:
  /// Checks the release, its indexes, and whether clients would take signatures by `keys`. Writes nothing.
  Publication(SuiteFolder suite, std::vector<PublicKey> keys, PublishOptions options, Time now);

  [[nodiscard]] const SuiteFolder& suite() const { return proposal_.suite; }
  [[nodiscard]] const Release& release() const { return proposal_.release; }
  /// Where the signatures go.
  [[nodiscard]] const std::vector<std::string>& folders() const { return folders_; }
  /// What is to stand beside the release.
  [[nodiscard]] KeyringFile keyring_file() const;
  [[nodiscard]] const Advice& advice() const { return advice_; }

  /// For statements that are to last until `expires`. May add to the advice.
  ReleaseTerms terms(std::optional<Time> expires);

  /// For a caller who knows that the signatures will have no proofs but those of the log in the options. May
  /// add to the advice.
  void expect_no_other_proofs();
  /// The advice, and what is wrong with the proofs of these signatures.
  [[nodiscard]] std::vector<std::string> warnings(const std::vector<Block>& signatures) const;

  /// One for each key, if what is published is as `terms` would make it, has most of its time left, and has
  /// the proofs that are wanted. Else none.
  [[nodiscard]] std::vector<Block> standing_signatures(const ReleaseTerms& terms) const;

  /// Writes the files in an order that a client survives at any point. Returns the path of Release.spxsig.
  /// Throws Reason::changed if the release was replaced since it was prepared, or signed by someone whose
  /// signature this would undo.
  std::string publish(const std::vector<Block>& signatures) const;

private:
  [[nodiscard]] SignatureFiles files_for(const std::string& folder, Buffer signatures) const;
  [[nodiscard]] Advice judge_proofs(const std::vector<Block>& signatures, Advice advice) const;
  void require_same_release() const;
  void require_no_rival(const std::string& folder) const;
  void publish_in(const std::string& folder, const std::vector<Block>& signatures) const;

  Proposal proposal_;
  std::vector<std::string> folders_;
  /// The statements that were in those folders when this was prepared.
  std::set<std::string> seen_;
  std::optional<KeyringReference> keyring_;
  std::optional<LogPolicy> keyring_policy_;
  Time date_;
  Advice advice_;
};

} // namespace spxsign
