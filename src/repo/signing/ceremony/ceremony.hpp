// The steps that `ceremony new` and `ceremony reshare` have in common, from the self-test to the transcript.
#pragma once

#include "tool/ceremony/folder.hpp"
#include "tool/ceremony/quorum.hpp"

namespace spxsign {

class Ceremony {
public:
  /// The options that the constructor reads, followed by `more`.
  static std::vector<Option> options(std::initializer_list<Option> more);

  /// `kind` is "new" or "reshare". Checks the options and the folder, before anyone is asked anything.
  Ceremony(const Invocation& invocation, std::string kind, std::string key_name);

  [[nodiscard]] const CeremonyFolder& folder() const { return folder_; }

  /// The self-test, the clock, the machine and the holders. No secret exists yet.
  void open(const Scheme& scheme);
  /// For the transcript and the operator.
  void record(std::string step);
  /// Hands out shares, recovers the key from them, and signs the rest. `old_set` is an identifier to avoid.
  void complete(SecretKey key, std::string_view old_set = {});

private:
  void confirm(std::string_view question, std::string_view step);
  void check_machine();
  void name_holders();
  [[nodiscard]] std::string share_path(unsigned number, std::string_view extension) const;
  void write_shares(const PublicKey& key, const std::vector<Share>& shares);
  [[nodiscard]] Share have_copied(const Share& share) const;
  [[nodiscard]] SecretKey hand_out(SecretKey key, std::string_view old_set);
  void write_records(const Signer& signer);
  void report(const PublicKey& key) const;

  const Invocation& invocation_;
  std::string kind_;
  std::string key_name_;
  Split split_;
  bool by_hand_;
  /// "pdf", "html" or "none".
  std::string sheets_;
  std::vector<std::string> holders_;
  CeremonyFolder folder_;
  std::string set_;
  std::vector<Transcript::Step> steps_;
};

} // namespace spxsign
