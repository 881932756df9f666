#include "repo/publish/suite.hpp"

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "repo/debian/index.hpp"
#include "repo/os/file/path.hpp"

#include <algorithm>

namespace spxsign {
namespace {

/// Enough for "bookworm/product/1.0/stable", and it ends a loop of links.
constexpr int deepest_suite = 5;

std::vector<std::string> release_files_in(const std::string& folder) {
  std::vector<std::string> files{join_path(folder, "InRelease"), join_path(folder, "Release")};
  std::erase_if(files, [](const std::string& file) { return !exists(file); });
  return files;
}

/// Some of these hold a file called Release, of an old kind that describes one component.
bool holds_indexes(std::string_view name) {
  return name.starts_with("binary-") || name.starts_with("installer-") || name.starts_with('.') ||
         name == "source" || name == "by-hash" || name == digest_folder_name;
}

void add_suites_below(const std::string& root, const std::string& path, int depth,
                      std::vector<SuiteFolder>& suites) {
  const std::string folder = path.empty() ? join_path(root, "dists") : join_path(root, "dists/" + path);
  if (std::vector<std::string> files = release_files_in(folder); !path.empty() && !files.empty()) {
    const auto known = std::ranges::find_if(
        suites, [&](const SuiteFolder& each) { return is_same_file(each.folder, folder); });
    if (known == suites.end()) {
      suites.push_back({folder, root, {path}, std::move(files)});
    } else {
      known->paths.push_back(path);
    }
  }
  for (const std::string& name :
       depth < deepest_suite ? list_directory(folder) : std::vector<std::string>()) {
    if (!holds_indexes(name) && is_directory(join_path(folder, name))) {
      add_suites_below(root, join_path(path, name), depth + 1, suites);
    }
  }
}

std::vector<SuiteFolder> suites_of_root(const std::string& root) {
  std::vector<SuiteFolder> suites;
  if (is_directory(join_path(root, "dists"))) {
    add_suites_below(root, "", 0, suites);
  }
  return suites;
}

/// By the path as it was given if that shows a dists folder, since a suite may be a link out of it.
SuiteFolder suite_at(const std::string& folder, std::vector<std::string> release_files) {
  for (const std::string& spelled : {folder, real_path(folder)}) {
    const std::size_t at = concat('/', spelled).rfind("/dists/");
    if (at == std::string::npos) {
      continue;
    }
    const std::string root = at == 0 ? "." : directory_of(spelled.substr(0, at) + "dists");
    const std::string path(
        trim(std::string_view(spelled).substr(at + std::string_view("dists/").size()), "/"));
    SuiteFolder suite{folder, root, {path}, std::move(release_files)};
    for (SuiteFolder& other : suites_of_root(root)) {
      if (is_same_file(other.folder, folder)) {
        suite.paths = std::move(other.paths);
      }
    }
    if (spelled == folder && std::ranges::count(suite.paths, path) > 0) {
      suite.named_path = path;
    }
    return suite;
  }
  return {.folder = folder, .release_files = std::move(release_files)};
}

} // namespace

std::string digest_signature_name(const Sha256Digest& digest) {
  return concat(digest_folder_name, '/', to_hex(digest));
}

std::vector<std::string> SuiteFolder::paths_for(const Release& release) const {
  std::vector<std::string> fitting = paths;
  std::erase_if(fitting, [&](const std::string& path) { return !release.is_called(path); });
  const auto is_flat_index = [](const Listing& file) {
    return index_type(file.path) != IndexType::other && file.path.find('/') == std::string::npos;
  };
  if (fitting.empty() && !paths.empty() && std::ranges::none_of(release.files(), is_flat_index)) {
    throw Error(Reason::suite, concat("lies in dists/", paths.front(), " but is for ", release.names()),
                concat("clients insist that its Suite or its Codename is ", paths.front()))
        .about(release_files.front());
  }
  return fitting.empty() ? std::vector<std::string>(1) : fitting;
}

std::vector<SuiteFolder> find_suites(const std::string& path) {
  if (!is_directory(path)) {
    static_cast<void>(InputFile::regular(path));
    return {suite_at(directory_of(path), {path})};
  }
  std::vector<SuiteFolder> suites = suites_of_root(base_name(path) == "dists" ? directory_of(path) : path);
  if (std::vector<std::string> files = release_files_in(path); !files.empty()) {
    suites.push_back(suite_at(path, std::move(files)));
  }
  if (suites.empty()) {
    throw Error(Reason::unreadable, "has no Release or InRelease file, neither in it nor under dists/",
                "name a repository's root, one of its suites, or a Release file")
        .about(path);
  }
  return suites;
}

std::string read_release_file(const std::string& path) {
  return std::string(as_text(InputFile::regular(path).read_all(release_size_limit, "a Release file")));
}

Release read_release(const SuiteFolder& suite) {
  const auto read = [](const std::string& path) {
    return concerning(path, [&] { return Release::parse(read_release_file(path)); });
  };
  Release release = read(suite.release_files.front());
  if (suite.release_files.size() > 1 && read(suite.release_files.back()).digest != release.digest) {
    throw Error(Reason::altered, "its Release and its InRelease differ",
                "make InRelease from the Release again, or name the one file that is meant")
        .about(suite.folder);
  }
  return release;
}

} // namespace spxsign
