#include "repo/apt/live/download_folder.hpp"

#include "repo/os/file/descriptor.hpp"
#include "repo/os/file/path.hpp"

#include <cstdlib>

#include <pwd.h>
#include <unistd.h>

namespace spxsign::apt {

DownloadFolder::DownloadFolder(const std::string& sandbox_user) {
  const passwd* const owner = ::geteuid() == 0 ? ::getpwnam(sandbox_user.c_str()) : nullptr;
  // Root's TMPDIR is often closed to other users.
  const char* const parent = owner == nullptr ? std::getenv("TMPDIR") : nullptr;
  path_ = join_path(real_path(parent != nullptr && *parent != '\0' ? parent : "/tmp"), "spxsign-XXXXXX");
  if (::mkdtemp(path_.data()) == nullptr ||
      (owner != nullptr && ::chown(path_.c_str(), owner->pw_uid, owner->pw_gid) != 0)) {
    throw system_failure(Reason::unwritable, "make the folder", path_);
  }
}

DownloadFolder::~DownloadFolder() { ::rmdir(path_.c_str()); }

} // namespace spxsign::apt
