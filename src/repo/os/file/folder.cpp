#include "repo/os/file/folder.hpp"

#include "repo/os/file/descriptor.hpp"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <filesystem>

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

std::string follow_link(std::string path) {
  std::error_code absent;
  return std::filesystem::is_symlink(path, absent) && file_type(path) == FileType::regular ? real_path(path)
                                                                                           : std::move(path);
}

bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code absent;
  return std::filesystem::equivalent(a, b, absent);
}

Time modified_time(const std::string& path) {
  std::error_code problem;
  const std::filesystem::file_time_type modified = std::filesystem::last_write_time(path, problem);
  require_done(problem, "look at", path);
  return {std::chrono::system_clock::to_time_t(std::chrono::file_clock::to_sys(modified))};
}

std::vector<std::string> list_directory(const std::string& path) {
  std::error_code problem;
  std::vector<std::string> names;
  for (std::filesystem::directory_iterator entry(path, problem);
       entry != std::filesystem::directory_iterator(); entry.increment(problem)) {
    names.push_back(entry->path().filename());
  }
  if (problem != std::errc::no_such_file_or_directory) {
    require_done(problem, "list the folder", path);
  }
  std::ranges::sort(names);
  return names;
}

} // namespace spxsign
