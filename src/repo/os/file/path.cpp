#include "repo/os/file/path.hpp"

#include "repo/os/file/descriptor.hpp"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <filesystem>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace spxsign {
namespace {

namespace fs = std::filesystem;

void require_done(const std::error_code& problem, std::string_view action, const std::string& path) {
  if (problem) {
    errno = problem.value();
    throw system_failure(Reason::unreadable, action, path);
  }
}

/// The library takes "a/b/" for an empty name inside "a/b". People mean "a/b".
fs::path without_last_slashes(const fs::path& path) {
  return path.has_filename() ? path : path.parent_path();
}

} // namespace

std::string base_name(std::string_view path) { return without_last_slashes(path).filename(); }

std::string directory_of(std::string_view path) {
  const fs::path parent = without_last_slashes(path).parent_path();
  return parent.empty() ? "." : parent;
}

std::string join_path(std::string_view directory, std::string_view name) {
  if (directory == "." || directory.empty()) {
    return std::string(name);
  }
  // The library's operator would drop `directory` if the name began with a slash.
  return fs::path(directory) / fs::path(name).relative_path();
}

std::string real_path(const std::string& path) {
  std::error_code problem;
  const fs::path resolved = fs::canonical(path, problem);
  require_done(problem, "find", path);
  return resolved;
}

std::string follow_link(std::string path) {
  std::error_code absent;
  return fs::is_symlink(path, absent) && file_type(path) == FileType::regular ? real_path(path)
                                                                              : std::move(path);
}

FileType file_type(const std::string& path) {
  std::error_code problem;
  const fs::file_status status = fs::status(path, problem);
  if (status.type() == fs::file_type::not_found || problem == std::errc::filename_too_long) {
    return FileType::absent;
  }
  require_done(problem, "look at", path);
  if (fs::is_regular_file(status)) {
    return FileType::regular;
  }
  return fs::is_directory(status) ? FileType::directory : FileType::other;
}

bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code absent;
  return fs::equivalent(a, b, absent);
}

Time modified_time(const std::string& path) {
  std::error_code problem;
  const fs::file_time_type modified = fs::last_write_time(path, problem);
  require_done(problem, "look at", path);
  return {std::chrono::system_clock::to_time_t(std::chrono::file_clock::to_sys(modified))};
}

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

std::vector<std::string> list_directory(const std::string& path) {
  std::error_code problem;
  std::vector<std::string> names;
  for (fs::directory_iterator entry(path, problem); entry != fs::directory_iterator();
       entry.increment(problem)) {
    names.push_back(entry->path().filename());
  }
  if (problem != std::errc::no_such_file_or_directory) {
    require_done(problem, "list the folder", path);
  }
  std::ranges::sort(names);
  return names;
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
  // A drop box cannot be opened, and some file systems cannot sync a folder. Neither is a lost write.
  if (directory ? ::fsync(directory.get()) != 0 && errno != EINVAL : errno != EACCES) {
    throw system_failure(Reason::unwritable, "sync the folder", path);
  }
}

} // namespace spxsign
