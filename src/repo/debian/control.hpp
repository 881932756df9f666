// A package's control file. A scope is only as good as our agreement with dpkg about a package's name, so we
// read as dpkg does, and refuse what would give another reader another package.
#pragma once

#include "core/base/error.hpp"
#include "core/base/package.hpp"

namespace spxsign {

/// Reason::damaged, for a package that dpkg cannot unpack either.
Error not_a_package(std::string_view why);
/// Reason::damaged, for a package that is whole but has no single meaning.
Error ambiguous_package(std::string_view why);

PackageIdentity parse_control(std::string_view control);

} // namespace spxsign
