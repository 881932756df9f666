// The lines of apt's configuration that make it run the transport and the gate.
#pragma once

#include "repo/apt/model/config.hpp"

#include <array>

namespace spxsign::apt {

inline constexpr std::array<std::string_view, 7> transport_schemes{
    "spx+http", "spx+https", "spx+file", "spx+copy", "spx+tor+http", "spx+tor+https", "spx+s3"};

/// The kernel's record of what was run, links and all, which unlike /proc is there in a chroot too.
std::string started_path();

/// spxsign-apt: beside us in a build tree, or else where it is installed. A copy of spxsign that was taken
/// to another machine alone serves apt itself.
std::string program_for_apt();

/// Whether apt runs the gate and finds the transport.
bool is_integrated(const Config& config);

/// Whether the gate's hook is still that of version 0.1.0, which passes everything inside a chroot.
bool has_outdated_hook(const Config& config);

/// Throws if apt runs its hooks inside a chroot.
void require_no_chroot(const Config& config);

/// Points apt at spxsign-apt, unless it has a working one. Returns the file that was written, if any.
std::optional<std::string> integrate(const Config& config);

/// Whether the gate refuses packages that nothing vouches for.
bool requires_all(const Config& config);
void set_require_all(const Config& config, bool required);

} // namespace spxsign::apt
