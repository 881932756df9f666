// The files that a command is asked to sign.
#pragma once

#include "repo/debian/examine.hpp"
#include "repo/os/file/path.hpp"
#include "repo/os/file/place.hpp"
#include "repo/os/file/temporary.hpp"

namespace spxsign {

/// So many files are read at once, before their results are kept or reported.
inline constexpr std::size_t files_per_part = 4096;

/// Each file once, however its folder is spelled. `pool/*` names the signatures of an earlier round too,
/// which are about to be replaced and are left out. So are our own temporary files.
inline std::vector<std::string> distinct_files(const std::vector<std::string>& operands) {
  std::vector<std::string> paths = without_their_signatures(operands);
  PlaceSet seen;
  std::erase_if(paths, [&](const std::string& path) {
    return is_temporary_name(base_name(path)) || !seen.insert(path);
  });
  if (paths.empty()) {
    throw Error(Reason::usage, "is a temporary file of spxsign, which is never signed", "remove it")
        .about(operands.front());
  }
  return paths;
}

/// Clears what a killed run has left in the folders of these files.
inline void clear_leftovers_beside(const std::vector<std::string>& paths) {
  std::set<std::string> folders;
  for (const std::string& path : paths) {
    if (const auto [folder, is_new] = folders.insert(directory_of(path)); is_new) {
      clear_leftovers(*folder);
    }
  }
}

} // namespace spxsign
