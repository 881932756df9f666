#include "repo/os/file/lock.hpp"

#include <cerrno>
#include <chrono>
#include <thread>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

namespace spxsign {
namespace {

std::function<void(const std::string&)>& long_wait_notice() {
  static std::function<void(const std::string&)> notice;
  return notice;
}

/// As flock. Most locks are held for a moment only, and such a wait is not worth a message.
int wait_for_lock(int descriptor, const std::string& path) {
  using namespace std::chrono_literals;
  const auto patience_ends = std::chrono::steady_clock::now() + 1s;
  while (std::chrono::steady_clock::now() < patience_ends) {
    if (const int result = ::flock(descriptor, LOCK_EX | LOCK_NB); result == 0 || errno != EWOULDBLOCK) {
      return result;
    }
    std::this_thread::sleep_for(2ms);
  }
  if (long_wait_notice()) {
    long_wait_notice()(path);
  }
  return ::flock(descriptor, LOCK_EX);
}

} // namespace

void FileLock::on_long_wait(std::function<void(const std::string&)> notice) {
  long_wait_notice() = std::move(notice);
}

FileLock FileLock::dedicated(const std::string& path) { return {path, O_RDWR | O_CREAT | O_NOFOLLOW}; }

FileLock FileLock::existing(const std::string& path) { return {path, O_RDONLY | O_NONBLOCK}; }

FileLock::FileLock(const std::string& path, int flags) {
  for (;;) {
    descriptor_ = Descriptor(::open(path.c_str(), flags | O_CLOEXEC, 0600));
    struct stat held{};
    struct stat named{};
    if (!descriptor_ || wait_for_lock(descriptor_.get(), path) != 0 ||
        ::fstat(descriptor_.get(), &held) != 0) {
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
