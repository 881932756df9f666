// A key ceremony, from the self-test to the signed transcript. It makes a new key, or new shares of an old
// one.
#pragma once

#include "repo/signing/ceremony/folder.hpp"
#include "repo/signing/ceremony/operator.hpp"
#include "repo/signing/ceremony/recovery.hpp"

namespace spxsign {

enum class SheetForm { pdf, html, none };

struct CeremonyPlan {
  /// False if the key exists already, and only gets new shares.
  bool is_new_key = true;
  /// What the files are called.
  std::string key_name;
  std::string folder;
  Split split;
  /// The holders copy their shares from the screen, and no share is written to a file.
  bool by_hand = false;
  SheetForm sheets = SheetForm::pdf;
  /// One for each share, or none to have the operator asked.
  std::vector<std::string> holders;
  /// The program's name and version, for the transcript.
  std::string program;
  Time created;
};

/// Call `open`, and then `complete`. If the object ends before that has returned, it removes what it wrote.
class Ceremony {
public:
  static constexpr std::string_view transcript_suffix = "transcript.txt";
  static constexpr std::string_view revocation_suffix = "revocation";

  /// Checks the plan and the folder, before anyone is asked anything.
  Ceremony(CeremonyPlan plan, CeremonyOperator& people);

  [[nodiscard]] const CeremonyPlan& plan() const { return plan_; }
  [[nodiscard]] const CeremonyFolder& folder() const { return folder_; }
  /// The identifier of the new shares, once they are made.
  [[nodiscard]] const std::string& set() const { return set_; }

  /// Runs the self-test, and settles the clock, the machine and the holders. No secret exists yet.
  void open(const Scheme& scheme, std::string_view label);
  /// The same for a key that exists. Its public key and revocation may be in the folder, but no other key's.
  void open(const PublicKey& key);

  /// Tells the operator of a step, and notes it for the transcript.
  void record(std::string step);

  [[nodiscard]] SecretKey make_key(const Scheme& scheme, std::string label, KeyUse use);

  /// Hands out shares, recovers the key from them, and signs the revocation and the transcript with that.
  /// The new shares get another identifier than `old_set`.
  PublicKey complete(SecretKey key, std::string_view old_set = {});

private:
  void confirm(std::string_view question, std::string_view step);
  void check_machine();
  void name_holders();
  void require_printable(std::string_view text) const;
  [[nodiscard]] std::string share_path(unsigned number, std::string_view extension) const;
  void write_shares(const PublicKey& key, const std::vector<Share>& shares);
  [[nodiscard]] SecretKey hand_out(SecretKey key, std::string_view old_set);
  void write_records(const Signer& signer, const Engine& engine);

  CeremonyPlan plan_;
  CeremonyOperator& people_;
  CeremonyFolder folder_;
  std::string set_;
  std::vector<Transcript::Step> steps_;
};

} // namespace spxsign
