#include "tool/cli/waiting.hpp"

#include "core/base/text.hpp"
#include "repo/os/file/lock.hpp"
#include "tool/cli/console.hpp"

namespace spxsign {

void announce_lock_waits() {
  // This does not go through the console, since any thread may be the one that waits.
  FileLock::on_long_wait([](const std::string& path) {
    write_stderr(concat("Waiting for another program to release its lock on ", printable(path),
                        " (lslocks shows which)\n"));
  });
}

} // namespace spxsign
