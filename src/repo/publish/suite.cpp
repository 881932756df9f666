#include "repo/publish/suite.hpp"

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "repo/os/file/path.hpp"

#include <algorithm>
#include <tuple>

namespace spxsign {
namespace {

/// Whether apt takes the release at this path without a warning (metaIndex::CheckDist).
bool is_at_home(const Release& release, const std::string& path) {
  return release.is_called(path) || release.is_called(path.substr(0, path.rfind('/')));
}

} // namespace

std::string digest_signature_name(const Sha256Digest& digest) {
  return concat(digest_folder_name, '/', to_hex(digest));
}

bool SuiteFolder::is_flat(const Release& release) const {
  // For a download it is --suite that says so, and not the server.
  if (paths.empty() || !uri.empty() ||
      std::ranges::any_of(paths, [&](const std::string& path) { return release.is_called(path); })) {
    return paths.empty();
  }
  return release.layout() == Layout::flat;
}

std::vector<std::string> SuiteFolder::ordered_paths(const Release& release) const {
  std::vector<std::string> ordered = paths;
  std::ranges::sort(ordered, {}, [&](const std::string& path) {
    return std::tuple(!release.is_called(path), !is_at_home(release, path), path);
  });
  return ordered;
}

std::vector<std::string> SuiteFolder::paths_for(const Release& release, bool countersigning) const {
  if (is_flat(release)) {
    return {""};
  }
  // Otherwise one suite's release would pass for another's. A path with a slash is safe, because the release
  // then passes for its paths alone, but a countersigner cannot know that the publisher put it there.
  const bool lies_deeper =
      std::ranges::all_of(paths, [](const std::string& path) { return path.find('/') != std::string::npos; });
  if (!(release.suite.empty() && release.codename.empty()) && (countersigning || !lies_deeper) &&
      std::ranges::none_of(paths, [&](const std::string& path) { return is_at_home(release, path); })) {
    throw Error(Reason::suite, concat("lies in dists/", paths.front(), " but is for ", release.names()),
                concat("make ", paths.front(),
                       " its Suite or its Codename, or give the folder that other name too with a link"))
        .about(release_files.front());
  }
  return ordered_paths(release);
}

Error SuiteFolder::explain(const Error& error) const {
  return uri.empty() || !error.file().starts_with(folder)
             ? error
             : Error(error.reason(), error.cause(), error.hint())
                   .about(uri + error.file().substr(folder.size()));
}

std::vector<std::string> release_files_in(const std::string& folder) {
  std::vector<std::string> files{join_path(folder, "InRelease"), join_path(folder, "Release")};
  std::erase_if(files, [](const std::string& file) { return !exists(file); });
  return files;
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
