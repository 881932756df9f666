#include "repo/apt/model/lists.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/format/release/canonical.hpp"
#include "repo/debian/index.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/path.hpp"

#include <algorithm>
#include <cerrno>

#include <fcntl.h>

namespace spxsign::apt {
namespace {

/// apt's locks are of the fcntl kind (GetLock in contrib/fileutl.cc).
Descriptor lock_like_apt(const std::string& folder) {
  if (!is_directory(folder)) {
    return {};
  }
  const std::string path = join_path(folder, "lock");
  Descriptor file(::open(path.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0640));
  if (!file) {
    throw system_failure(Reason::unwritable, "lock", path);
  }
  struct flock whole{};
  whole.l_type = F_WRLCK;
  if (::fcntl(file.get(), F_SETLK, &whole) != 0 && (errno == EAGAIN || errno == EACCES)) {
    throw Error(Reason::unwritable, "apt is running and holds this lock",
                "wait until it ends, then try again")
        .about(path);
  }
  return file;
}

} // namespace

std::string Lists::release_path(const SuiteAddress& address) const {
  for (const char* name : {"InRelease", "Release"}) {
    if (std::string path = join_path(folder_, address.list_prefix() + name); exists(path)) {
      return path;
    }
  }
  return "";
}

std::string Lists::release_file(const SuiteAddress& address) const {
  const std::string path = release_path(address);
  Buffer bytes;
  if (!path.empty()) {
    // No release of that size was ever accepted, so it is as good as none.
    failure_among({Reason::limit},
                  [&] { bytes = InputFile::regular(path).read_all(release_size_limit, "a Release"); });
  }
  return std::string(as_text(bytes));
}

std::vector<std::string> Lists::package_indexes(const ConfiguredSuite& suite) const {
  const std::string prefix = suite.address.list_prefix();
  std::vector<std::string> paths;
  for (const std::string& name : list_directory(folder_)) {
    const std::string_view rest =
        name.starts_with(prefix) ? uncompressed_name(name).substr(prefix.size()) : "";
    const auto in_component = [&](const std::string& component) {
      return rest.starts_with(list_name_of(component + '/')) && rest.ends_with("_Packages");
    };
    if (rest == "Packages" || std::ranges::any_of(suite.components, in_component)) {
      paths.push_back(join_path(folder_, name));
    }
  }
  return paths;
}

bool Lists::purge(const SuiteAddress& address) const {
  const std::string prefix = address.list_prefix();
  std::vector<std::string> names = list_directory(folder_);
  // Other repositories may lie below the folder of a flat one.
  std::erase_if(names, [&](const std::string& name) {
    return !name.starts_with(prefix) ||
           (address.is_flat() && name.find('_', prefix.size()) != std::string::npos &&
            !name.ends_with(".diff_Index"));
  });
  // The release goes last, so that an index is never left behind without it.
  std::ranges::partition(names, [](const std::string& name) { return !name.ends_with("Release"); });
  for (const std::string& name : names) {
    remove_file(join_path(folder_, name));
  }
  return !names.empty();
}

Descriptor Lists::lock() const { return lock_like_apt(folder_); }

std::string list_name_of(std::string_view path) { return Uri{.path = std::string(path)}.list_name(); }

std::optional<Sha256Digest> release_digest(std::string_view file) {
  std::optional<Sha256Digest> digest;
  failure_among({Reason::malformed, Reason::limit},
                [&] { digest = Sha256::of(as_bytes(canonical_release_text(file))); });
  return digest;
}

void empty_archive_cache(const Config& config) {
  const std::string folder = config.path("Dir::Cache::archives");
  if (!is_directory(folder)) {
    return;
  }
  const Descriptor lock = lock_like_apt(folder);
  for (const std::string& name : list_directory(folder)) {
    // apt calls them package_version_architecture.extension.
    const std::string path = join_path(folder, name);
    if (std::ranges::count(name, '_') >= 2 && !is_directory(path)) {
      remove_file(path);
    }
  }
}

} // namespace spxsign::apt
