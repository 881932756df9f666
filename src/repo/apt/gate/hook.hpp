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
  /// Removals and configurations are left out. Throws on any line that could be read in another way.
  static HookInput parse(std::string_view text);

  Config config;
  std::vector<Arrival> arrivals;
};

/// A line feed in a path looks like the end of its line. This looks for files that such a path could name.
class PathCheck {
public:
  /// Throws if `path` could be just the first line of the path that dpkg will get.
  void require_whole_path(const std::string& path);

private:
  /// For each folder that was looked into, its names that have a line feed.
  std::map<std::string, std::vector<std::string>> broken_names_;
};

} // namespace spxsign::apt
