#include "repo/os/file/path.hpp"

#include "repo/os/file/descriptor.hpp"

#include <cerrno>
#include <filesystem>

namespace spxsign {
namespace {

namespace fs = std::filesystem;

/// The library takes "a/b/" for an empty name inside "a/b". People mean "a/b".
fs::path without_last_slashes(const fs::path& path) {
  return path.has_filename() ? path : path.parent_path();
}

} // namespace

void require_done(const std::error_code& problem, std::string_view action, const std::string& path) {
  if (problem) {
    errno = problem.value();
    throw system_failure(Reason::unreadable, action, path);
  }
}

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

} // namespace spxsign
