#include "repo/os/process/user.hpp"

#include <grp.h>
#include <pwd.h>
#include <sys/prctl.h>
#include <unistd.h>

namespace spxsign {

bool become_user(const std::string& user) {
  const passwd* const entry = ::getpwnam(user.c_str());
  return entry != nullptr && ::setgroups(1, &entry->pw_gid) == 0 &&
         ::setresgid(entry->pw_gid, entry->pw_gid, entry->pw_gid) == 0 &&
         ::setresuid(entry->pw_uid, entry->pw_uid, entry->pw_uid) == 0 && ::prctl(PR_SET_DUMPABLE, 0) == 0;
}

} // namespace spxsign
