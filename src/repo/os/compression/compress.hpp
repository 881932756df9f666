// Compressing a small file, through libarchive.
#pragma once

#include "core/base/bytes.hpp"

#include <string_view>

namespace spxsign {

/// `suffix` is one that compression_suffix gives.
Buffer compressed(ByteView contents, std::string_view suffix);

} // namespace spxsign
