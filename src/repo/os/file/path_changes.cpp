// The functions of path.hpp that change something, which a verifier never does.
#include "repo/os/file/descriptor.hpp"
#include "repo/os/file/path.hpp"

#include <cerrno>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace spxsign {

void make_directories(const std::string& path, Access access) {
  const std::string parent = directory_of(path);
  if (is_directory(path) || parent == path) {
    return;
  }
  make_directories(parent, access);
  // The library cannot give a folder its mode in the same step, which a folder for secrets needs.
  const mode_t mode = access == Access::owner ? 0700 : access == Access::everyone ? 0755 : 0777;
  if (::mkdir(path.c_str(), mode) != 0) {
    const Error failure = system_failure(Reason::unwritable, "make the folder", path);
    if (is_directory(path)) {
      return; // Another process was quicker.
    }
    throw Error(failure);
  }
  if (access == Access::everyone && ::chmod(path.c_str(), mode) != 0) {
    throw system_failure(Reason::unwritable, "set the mode", path);
  }
  sync_directory(parent);
}

bool remove_file(const std::string& path) {
  // The library's remove() would take an empty folder too.
  if (::unlink(path.c_str()) == 0) {
    return true;
  }
  if (errno == ENOENT) {
    return false;
  }
  throw system_failure(Reason::unwritable, "remove", path);
}

void sync_directory(const std::string& path) {
  const Descriptor directory(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  // A folder that we may write to but not read cannot be opened, and some file systems cannot sync a folder.
  // Neither means that the write failed.
  if (directory ? ::fsync(directory.get()) != 0 && errno != EINVAL : errno != EACCES) {
    throw system_failure(Reason::unwritable, "sync the folder", path);
  }
}

} // namespace spxsign
