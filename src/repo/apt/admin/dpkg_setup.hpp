// Switching dpkg's own check on and off. It takes a link, and dpkg's configuration without "no-debsig".
#pragma once

#include "core/base/error.hpp"
#include "repo/apt/model/config.hpp"

namespace spxsign::apt {

struct DpkgCheck {
  /// Whether any part of it is set up.
  bool wanted = false;
  /// Why dpkg will not run the check, although it is wanted.
  std::optional<Error> fault;
};

DpkgCheck examine_dpkg_check(const Config& config);

/// Returns whether that changed anything.
bool set_dpkg_check(const Config& config, bool wanted);

} // namespace spxsign::apt
