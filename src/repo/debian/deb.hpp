// The identity of a binary package, deb(5).
#pragma once

#include "core/base/package.hpp"
#include "repo/debian/control_archive.hpp"

namespace spxsign {

/// How much of a package's start `read_deb_identity` may need.
inline constexpr std::size_t deb_head_size = control_limit + mib;

/// Reads as far as the end of the control member. Refuses a package that another reader could take for a
/// different one than dpkg does.
PackageIdentity read_deb_identity(const Source& input);

/// Reads all of a package, and checks the order and sizes of its members too. The data is not unpacked.
PackageIdentity check_deb(const Source& input);

} // namespace spxsign
