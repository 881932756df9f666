// What an operand of `log add` stands for, and which of its signatures may enter the log.
#pragma once

#include "repo/publish/suite_finder.hpp"
#include "repo/store/trust_source.hpp"

namespace spxsign {

/// A file's signatures, a suite's, or those within a keyring or a revocation.
struct EarlierSignatures {
  /// What messages call it.
  std::string name;
  /// The files that hold `blocks`, in the order in which they are to be written.
  std::vector<std::string> files;
  /// Set for a suite: the folder whose lock its publishers take.
  std::optional<std::string> suite_folder;
  /// With their statements and evidence alone, since there may be many thousands.
  std::vector<Block> blocks;
  /// Of keyrings and revocations. Clients take those without a proof, so their files stay as they are.
  std::vector<Block> documents;
  /// Why other blocks were left out.
  std::vector<Error> left_out;
  /// The keys of the blocks whose signatures could not be checked.
  std::set<Fingerprint> unknown_keys;
};

class EarlierSignatureFinder {
public:
  /// If `choice` names keys, the signatures of all others are left out.
  EarlierSignatureFinder(const TrustChoice& choice, Time now);

  /// One function for each file or suite that the operand stands for. Each throws if nothing of it may be
  /// logged.
  std::vector<std::pair<std::string, std::function<EarlierSignatures()>>> find(const std::string& operand);

private:
  /// Whether a statement is about the contents that lie beside it. Empty if there are none.
  using ContentsTest = std::function<bool(const Statement&)>;

  EarlierSignatures of_file(const std::string& operand);
  EarlierSignatures of_suite(const SuiteFolder& suite);
  void sift(EarlierSignatures& found, const Signatures& signatures, const KeyringFile& keyring,
            const ContentsTest& is_about_contents);
  /// Returns false if the key is unknown.
  bool check_signature(const Block& block, const Trust& trust);

  TrustSource trust_;
  bool keys_are_named_;
  Time now_;
  SuiteFinder suites_;
  SignatureMemo memo_;
};

} // namespace spxsign
