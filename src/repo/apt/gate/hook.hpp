// What apt tells a DPkg::Pre-Install-Pkgs hook, in version 3 of that protocol (apt's deb/dpkgpm.cc).
#pragma once

#include "repo/apt/model/config.hpp"

namespace spxsign::apt {

/// A package that dpkg is about to unpack, under the name that apt knows it by.
struct Arrival {
  [[nodiscard]] std::string title() const;

  std::string package;
  std::string version;
  std::string architecture;
  std::string path;
};

struct HookInput {
  /// Removals and configurations are left out. Throws on any line that it does not understand.
  static HookInput parse(std::string_view text);

  Config config;
  std::vector<Arrival> arrivals;
};

} // namespace spxsign::apt
