// Walks a tar archive to its very end.
#pragma once

#include "repo/os/file/input.hpp"

namespace spxsign {

/// Reads all of an uncompressed archive. Throws Reason::damaged unless it is whole, end marker included.
void read_tar(const Source& input);

} // namespace spxsign
