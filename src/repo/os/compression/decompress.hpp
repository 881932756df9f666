// Streaming decompression of any format, one layer deep, inside this process.
#pragma once

#include "repo/os/compression/formats.hpp"

namespace spxsign {

/// The contents of `input`, in whichever of those formats its first bytes show, or else `input` as it is.
Source decompressed(Source input);

} // namespace spxsign
