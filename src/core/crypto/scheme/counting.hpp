// Which keys must count their signatures.
#pragma once

#include "core/crypto/scheme/scheme.hpp"

namespace spxsign {

/// True of the limited tier, and of any research set whose limit is as low. Such a key is called limited.
inline bool counts_signatures(const Scheme& scheme) {
  constexpr unsigned highest_low_limit = 30;
  return scheme.log2_signatures <= highest_low_limit;
}

} // namespace spxsign
