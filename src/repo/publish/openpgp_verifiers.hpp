// Has gpgv or sqv, whichever is installed, check the OpenPGP signature of a release.
#pragma once

#include "core/base/bytes.hpp"

#include <optional>
#include <string>
#include <vector>

namespace spxsign {

struct OpenPgpRelease {
  /// An InRelease, or a Release.
  std::string file;
  /// For a Release: its Release.gpg.
  std::optional<Buffer> detached;
};

/// Throws unless a current key in one of the binary `keyrings` signed the release's canonical text.
void verify_openpgp(const OpenPgpRelease& release, const std::vector<Buffer>& keyrings);

} // namespace spxsign
