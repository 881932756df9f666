#include "repo/os/file/lock.hpp"

#include <cerrno>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

namespace spxsign {

FileLock FileLock::dedicated(const std::string& path) { return {path, O_RDWR | O_CREAT | O_NOFOLLOW}; }

FileLock FileLock::existing(const std::string& path) { return {path, O_RDONLY | O_NONBLOCK}; }

FileLock::FileLock(const std::string& path, int flags) {
  for (;;) {
    descriptor_ = Descriptor(::open(path.c_str(), flags | O_CLOEXEC, 0600));
    struct stat held{};
    struct stat named{};
    if (!descriptor_ || ::flock(descriptor_.get(), LOCK_EX) != 0 || ::fstat(descriptor_.get(), &held) != 0) {
      if (errno != EINTR) {
        throw system_failure(Reason::unwritable, "lock", path);
      }
    } else if (::stat(path.c_str(), &named) == 0 && named.st_dev == held.st_dev &&
               named.st_ino == held.st_ino) {
      return;
    }
  }
}

} // namespace spxsign
