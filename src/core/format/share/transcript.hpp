// The record of a ceremony, signed by the key that it was held for. It holds no secret.
#pragma once

#include "core/format/share/sharing.hpp"
#include "core/format/statement/signer.hpp"

namespace spxsign {

inline constexpr Format transcript_format{"spxsign-transcript", "a transcript",
                                          "Ceremony Program Program-SHA256 Algorithm Key Label Rehearsal "
                                          "Public-Key Threshold Set Holder Step Output "
                                          "Signature"};
inline constexpr std::size_t transcript_limit = mib;

struct Transcript {
  struct Step {
    Time time;
    std::string text;
  };
  struct Output {
    Sha256Digest digest;
    /// Without a folder.
    std::string name;
  };

  /// Throws Reason::invalid unless the key in it signed it. Whose key that is, the caller must judge.
  static Transcript decode(ByteView bytes);
  /// The whole file.
  [[nodiscard]] std::string sign(const Signer& signer, Time created, const Engine& engine) const;

  /// "new" or "reshare".
  std::string ceremony;
  std::string program;
  /// Nothing if the program could not read its own file.
  std::optional<Sha256Digest> program_digest;
  PublicKey key;
  unsigned threshold = 0;
  std::string set;
  /// One for each share, in order.
  std::vector<std::string> holders;
  std::vector<Step> steps;
  std::vector<Output> outputs;
};

} // namespace spxsign
