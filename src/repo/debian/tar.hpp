// Walks a tar archive to its very end.
#pragma once

#include "repo/os/file/input.hpp"

namespace spxsign {

/// Reads all of an uncompressed archive. Throws Reason::damaged if an entry is garbled or cut short.
void read_tar(const Source& input);

} // namespace spxsign
