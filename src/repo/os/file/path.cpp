#include "repo/os/file/path.hpp"

#include "core/base/text.hpp"
#include "repo/os/file/descriptor.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <memory>

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace spxsign {
namespace {

std::string_view without_last_slashes(std::string_view path) {
  while (path.size() > 1 && path.ends_with('/')) {
    path.remove_suffix(1);
  }
  return path;
}

} // namespace

std::string base_name(std::string_view path) {
  path = without_last_slashes(path);
  return std::string(path.substr(path.rfind('/') + 1));
}

std::string directory_of(std::string_view path) {
  path = without_last_slashes(path);
  const std::size_t slash = path.rfind('/');
  return std::string(slash == std::string_view::npos ? "." : without_last_slashes(path.substr(0, slash + 1)));
}

std::string join_path(std::string_view directory, std::string_view name) {
  if (directory == "." || directory.empty()) {
    return std::string(name);
  }
  return concat(directory, directory.ends_with('/') ? "" : "/", name);
}

std::string real_path(const std::string& path) {
  const std::unique_ptr<char, void (*)(void*)> resolved(::realpath(path.c_str(), nullptr), std::free);
  if (!resolved) {
    throw system_failure(Reason::unreadable, "find", path);
  }
  return resolved.get();
}

std::string follow_link(std::string path) {
  struct stat status{};
  const bool is_link = ::lstat(path.c_str(), &status) == 0 && S_ISLNK(status.st_mode);
  return is_link && file_type(path) == FileType::regular ? real_path(path) : std::move(path);
}

FileType file_type(const std::string& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) {
    if (errno == ENOENT || errno == ENOTDIR || errno == ENAMETOOLONG) {
      return FileType::absent;
    }
    throw system_failure(Reason::unreadable, "look at", path);
  }
  if (S_ISREG(status.st_mode)) {
    return FileType::regular;
  }
  return S_ISDIR(status.st_mode) ? FileType::directory : FileType::other;
}

bool is_same_file(const std::string& a, const std::string& b) {
  struct stat first{};
  struct stat second{};
  return ::stat(a.c_str(), &first) == 0 && ::stat(b.c_str(), &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

Time modified_time(const std::string& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) {
    throw system_failure(Reason::unreadable, "look at", path);
  }
  return {status.st_mtime};
}

void make_directories(const std::string& path, Access access) {
  const std::string parent = directory_of(path);
  if (is_directory(path) || parent == path) {
    return;
  }
  make_directories(parent, access);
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
  const std::unique_ptr<DIR, int (*)(DIR*)> directory(::opendir(path.c_str()), ::closedir);
  if (!directory && errno == ENOENT) {
    return {};
  }
  std::vector<std::string> names;
  while (directory) {
    errno = 0;
    const dirent* const entry = ::readdir(directory.get());
    if (entry == nullptr) {
      break;
    }
    if (const std::string_view name = entry->d_name; name != "." && name != "..") {
      names.emplace_back(name);
    }
  }
  if (errno != 0) {
    throw system_failure(Reason::unreadable, "list the folder", path);
  }
  std::ranges::sort(names);
  return names;
}

bool remove_file(const std::string& path) {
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
