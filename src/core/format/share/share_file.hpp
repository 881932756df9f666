// The text file that holds one share, and says whose key it is of.
#pragma once

#include "core/format/key/public_key.hpp"
#include "core/format/share/share.hpp"

namespace spxsign {

inline constexpr Format share_format{"spxsign-share", "a share", "Algorithm Key Rehearsal Holder Share"};

/// What a share file claims. Only recovery can confirm it.
struct ShareHeader {
  const Scheme* scheme = nullptr;
  Fingerprint key;
  bool rehearsal = false;
  std::optional<std::string> holder;
};

struct ShareFile {
  /// Also takes a bare codex32 string, as it was typed or scanned.
  static ShareFile decode(ByteView bytes);

  /// Nothing for a bare string.
  std::optional<ShareHeader> header;
  Share share;
};

SecretBuffer encode_share_file(const ShareHeader& header, const Share& share);

} // namespace spxsign
