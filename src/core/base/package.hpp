// Which Debian package something is.
#pragma once

#include <string>

namespace spxsign {

struct PackageIdentity {
  std::string name;
  std::string version;
  std::string architecture;

  bool operator==(const PackageIdentity&) const = default;
};

} // namespace spxsign
