// A package's control archive. A scope is only as good as our agreement with dpkg about a package's name, so
// whatever two readers could take differently is refused.
#pragma once

#include "core/base/package.hpp"
#include "repo/os/file/input.hpp"

namespace spxsign {

inline constexpr std::size_t control_limit = 16 * mib;
/// The archive also holds scripts, and a checksum for every file of the package.
inline constexpr std::size_t control_archive_limit = 128 * mib;

/// Reason::damaged.
Error not_a_package(std::string_view why);

/// Reads all of an uncompressed control archive.
PackageIdentity read_control_archive(const Source& input);

} // namespace spxsign
