#include "repo/os/file/place.hpp"

#include "core/base/error.hpp"
#include "core/base/failure.hpp"
#include "repo/os/file/descriptor.hpp"
#include "repo/os/file/path.hpp"

#include <unistd.h>

namespace spxsign {

void require_place_for(const std::string& path) {
  if (path == standard_stream || file_type(path) == FileType::other) {
    return;
  }
  const std::string folder = path.ends_with('/') ? path : directory_of(path) + '/';
  if (::access(folder.c_str(), W_OK | X_OK) != 0) {
    throw system_failure(Reason::unwritable, "create", path);
  }
}

bool PlaceSet::insert(const std::string& path) {
  if (path == standard_stream) {
    return places_.insert(path).second;
  }
  const std::string spelled = directory_of(path);
  const auto known = real_folders_.try_emplace(spelled, spelled);
  std::string& folder = known.first->second;
  if (known.second) {
    // A folder that is missing is reported when the file is opened.
    failure_among({Reason::unreadable}, [&] { folder = real_path(spelled); });
  }
  return places_.insert(folder + '/' + base_name(path)).second;
}

} // namespace spxsign
