// One writer at a time.
#pragma once

#include "repo/os/file/descriptor.hpp"

#include <functional>

namespace spxsign {

/// Waits for, and holds, an exclusive lock. It ends with the process, however that ends.
class FileLock {
public:
  /// Locks a file that exists for nothing else. It is made private, so that no other user can hold it.
  static FileLock dedicated(const std::string& path);
  /// Locks a file or folder that exists already, and leaves no lock file behind. If the file is replaced
  /// during the wait, the new one is locked instead, so the path names the locked file when this returns.
  static FileLock existing(const std::string& path);

  /// `notice` is called with the path whenever a lock has been awaited for a second. The wait then goes on.
  /// Set it before any thread starts; an empty function ends the notices.
  static void on_long_wait(std::function<void(const std::string& path)> notice);

private:
  FileLock(const std::string& path, int flags);

  Descriptor descriptor_;
};

} // namespace spxsign
