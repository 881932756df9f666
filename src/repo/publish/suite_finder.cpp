#include "repo/publish/suite_finder.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/path.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

namespace spxsign {
namespace {

/// Enough for "bookworm/product/1.0/stable".
constexpr std::size_t deepest_suite = 5;

/// Below the top, a file called Release may be of an old kind that describes one component and lists nothing.
/// One that cannot be read is taken for a suite's, so that its error is reported.
bool has_inner_release(const std::string& folder) {
  const std::vector<std::string> files = release_files_in(folder);
  bool lists_files = !files.empty();
  if (files.size() == 1 && base_name(files[0]) == "Release") {
    input_failure_of([&] {
      const std::string text = read_release_file(files[0]);
      lists_files = std::ranges::any_of(parse_stanzas(text, Comments::none), [](const Stanza& stanza) {
        return stanza.find("SHA256") || stanza.find("SHA512") || stanza.find("SHA1") || stanza.find("MD5Sum");
      });
    });
  }
  return lists_files;
}

bool holds_indexes(std::string_view name) {
  return name.starts_with("binary-") || name.starts_with("installer-") || name == "source" ||
         name == "by-hash" || name == digest_folder_name;
}

/// `above` has the real paths of the folders that lead to this one. A link back to one of them is a path to
/// that folder, but is followed no further.
void add_paths_below(const std::string& folder, const std::string& path, std::vector<std::string> above,
                     std::map<std::string, std::vector<std::string>>& found) {
  const std::string real = real_path(folder);
  const std::size_t depth = above.size();
  if (depth == 1 ? !release_files_in(folder).empty() : depth > 1 && has_inner_release(folder)) {
    found[real].push_back(path);
  }
  if (depth == deepest_suite || std::ranges::count(above, real) > 0) {
    return;
  }
  above.push_back(real);
  for (const std::string& name : list_directory(folder)) {
    if (!name.starts_with('.') && (depth == 0 || !holds_indexes(name)) &&
        is_directory(join_path(folder, name))) {
      add_paths_below(join_path(folder, name), join_path(path, name), above, found);
    }
  }
}

Error no_suites(const std::string& path, std::string hint) {
  return Error(Reason::unreadable, "has no Release or InRelease file, neither in it nor under dists/",
               std::move(hint))
      .about(path);
}

/// A link counts if it leads straight to a repository. Searching behind it could cover the whole machine.
void add_repositories_below(const std::string& top, const std::string& prefix,
                            std::vector<std::string>& found,
                            const std::function<void(const Error&)>& unreadable) {
  const std::string folder = prefix.empty() ? top : join_path(top, prefix);
  const std::optional<Error> failure = failure_among({Reason::unreadable}, [&] {
    const bool has_dists = is_directory(join_path(folder, "dists"));
    if (!prefix.empty() && (has_dists || has_inner_release(folder))) {
      found.push_back(prefix);
    }
    std::error_code gone;
    if (!prefix.empty() && std::filesystem::is_symlink(folder, gone)) {
      return;
    }
    for (const std::string& name : list_directory(folder)) {
      const bool is_its_own = has_dists && (name == "dists" || name == "pool");
      if (!is_its_own && !name.starts_with('.') && name != "lost+found" &&
          is_directory(join_path(folder, name))) {
        add_repositories_below(top, join_path(prefix, name), found, unreadable);
      }
    }
  });
  if (failure) {
    unreadable(*failure);
  }
}

/// The root and the path after dists/, if `folder` is spelled with a dists folder in it.
std::optional<std::pair<std::string, std::string>> split_at_dists(const std::string& folder) {
  constexpr std::string_view dists = "/dists/";
  const std::size_t at = concat('/', folder).rfind(dists);
  if (at == std::string::npos) {
    return std::nullopt;
  }
  const std::string path(
      trim(std::filesystem::path(folder.substr(at + dists.size() - 1)).lexically_normal().string(), "/"));
  if (path.empty() || path == "." || path.starts_with("..")) {
    return std::nullopt;
  }
  return {{at == 0 ? "." : directory_of(folder.substr(0, at) + "dists"), path}};
}

} // namespace

const SuiteFinder::Paths& SuiteFinder::paths_in(const std::string& root) {
  const std::string real = real_path(root);
  if (!by_root_.contains(real)) {
    Paths paths;
    if (is_directory(join_path(root, "dists"))) {
      add_paths_below(join_path(root, "dists"), "", {}, paths);
    }
    by_root_[real] = std::move(paths);
  }
  return by_root_.at(real);
}

/// By the path as it was given if that shows a dists folder, since a suite may be a link out of it.
SuiteFolder SuiteFinder::suite_at(const std::string& folder, std::vector<std::string> release_files) {
  const std::string real = real_path(folder);
  const auto as_given = split_at_dists(folder);
  const auto place = as_given ? as_given : split_at_dists(real);
  if (!place) {
    return {.folder = folder, .release_files = std::move(release_files)};
  }
  const auto& [root, path] = *place;
  const Paths& known = paths_in(root);
  SuiteFolder suite{folder, root, known.contains(real) ? known.at(real) : std::vector{path},
                    std::move(release_files)};
  if (as_given) {
    suite.named_path = path;
  }
  return suite;
}

std::vector<SuiteFolder> SuiteFinder::suites_of(const std::string& folder) {
  const std::string root = base_name(folder) == "dists" ? directory_of(folder) : folder;
  std::vector<SuiteFolder> suites;
  for (const auto& [real, paths] : paths_in(root)) {
    const std::string found = join_path(root, "dists/" + paths.front());
    suites.push_back({found, root, paths, release_files_in(found)});
  }
  std::ranges::sort(suites, {}, &SuiteFolder::folder);
  if (std::vector<std::string> files = release_files_in(folder); !files.empty()) {
    suites.push_back(suite_at(folder, std::move(files)));
  }
  return suites;
}

std::vector<SuiteFolder> SuiteFinder::find(const std::string& path) {
  if (!is_directory(path)) {
    static_cast<void>(InputFile::regular(path));
    return {suite_at(directory_of(path), {path})};
  }
  std::vector<SuiteFolder> suites = suites_of(path);
  if (suites.empty()) {
    throw no_suites(path, "name a repository's root, one of its suites, or a Release file");
  }
  return suites;
}

std::vector<SuiteFolder> SuiteFinder::find_recursively(const std::string& path) {
  if (!is_directory(path)) {
    return find(path);
  }
  std::vector<SuiteFolder> suites = suites_of(path);
  for (const std::string& prefix :
       nested_repositories(path, [](const Error& error) { throw Error(error); })) {
    for (SuiteFolder& suite : suites_of(join_path(path, prefix))) {
      suite.prefix = prefix;
      suites.push_back(std::move(suite));
    }
  }
  std::set<std::string> seen;
  std::erase_if(suites,
                [&](const SuiteFolder& suite) { return !seen.insert(real_path(suite.folder)).second; });
  if (suites.empty()) {
    throw no_suites(path, "name a folder that has a repository in it or below it");
  }
  return suites;
}

std::vector<std::string> nested_repositories(const std::string& path,
                                             const std::function<void(const Error&)>& unreadable) {
  std::vector<std::string> found;
  const bool is_under_dists =
      base_name(path) == "dists" || (split_at_dists(path) && !release_files_in(path).empty());
  if (is_directory(path) && !is_under_dists) {
    add_repositories_below(path, "", found, unreadable);
  }
  return found;
}

} // namespace spxsign
