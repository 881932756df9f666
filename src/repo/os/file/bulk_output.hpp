// Writes thousands of files as safely as one, without waiting for the disk once for each.
#pragma once

#include "repo/os/file/output.hpp"

#include <functional>

namespace spxsign {

/// Replaces many files, each atomically, and syncs for all of them at once. `contents(i)` is called on any of
/// `threads` threads and may throw. The result has the error, if any, for each path.
std::vector<std::optional<Error>> write_files(const std::vector<std::string>& paths, unsigned threads,
                                              const std::function<Buffer(std::size_t)>& contents,
                                              WriteMode mode = {});

} // namespace spxsign
