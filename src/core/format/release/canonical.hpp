// The text of a Release that is signed: the same for Release and InRelease, whichever tool wrote them.
#pragma once

#include "core/base/bytes.hpp"
#include "core/format/deb822/clearsign.hpp"

#include <string>

namespace spxsign {

/// apt's default for Acquire::MaxReleaseFileSize.
inline constexpr std::size_t release_size_limit = 10'000'000;

/// Takes off OpenPGP's cleartext framing, trailing blanks and CRs, and ends each line with LF. Throws if the
/// file holds anything that apt might read and that the result would leave out or give another meaning.
std::string canonical_release_text(std::string_view file);

} // namespace spxsign
