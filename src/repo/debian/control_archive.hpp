// Finds the control file in a package's control archive.
#pragma once

#include "repo/os/file/input.hpp"

namespace spxsign {

inline constexpr std::size_t control_limit = 16 * mib;
/// The archive also holds scripts, and a checksum for every file of the package.
inline constexpr std::size_t control_archive_limit = 128 * mib;

/// Reads all of an uncompressed control archive. The result is empty if it has no control file.
std::string extract_control(const Source& input);

} // namespace spxsign
