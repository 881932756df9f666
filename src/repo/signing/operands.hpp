// The files that a command is asked to sign.
#pragma once

#include "repo/debian/examine.hpp"
#include "repo/os/file/place.hpp"

namespace spxsign {

/// So many files are read at once, before their results are kept or reported.
inline constexpr std::size_t files_per_part = 4096;

/// Each file once, however its folder is spelled. `pool/*` names the signatures of an earlier round too,
/// which are about to be replaced and are left out.
inline std::vector<std::string> distinct_files(const std::vector<std::string>& operands) {
  std::vector<std::string> paths = without_their_signatures(operands);
  PlaceSet seen;
  std::erase_if(paths, [&](const std::string& path) { return !seen.insert(path); });
  return paths;
}

} // namespace spxsign
