#include "repo/apt/model/sources.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "repo/os/compression/decompress.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/path.hpp"

#include <algorithm>
#include <filesystem>

namespace spxsign::apt {
namespace {

constexpr std::size_t source_file_limit = 16 * mib;

/// apt passes over other names (GetListOfFilesInDir in contrib/fileutl.cc).
bool is_source_part(std::string_view name) {
  constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz0123456789_-:.";
  return (name.ends_with(".list") || name.ends_with(".sources")) && !name.starts_with('.') &&
         lower_case(name).find_first_not_of(allowed) == std::string::npos;
}

/// apt passes over all but regular files, and so over a link that leads in a circle.
bool is_source_file(const std::string& path) {
  std::error_code problem;
  static_cast<void>(std::filesystem::status(path, problem));
  return problem != std::errc::too_many_symbolic_link_levels && file_type(path) == FileType::regular;
}

/// apt goes by the end of a mirror list's name.
std::string compression_by_name(std::string_view path) {
  for (const char* suffix : {".gz", ".bz2", ".xz", ".lzma", ".zst", ".lz4"}) {
    if (path.ends_with(suffix)) {
      return suffix;
    }
  }
  return "";
}

SourceFile unparsed_source_file(const std::string& path, const std::string& compression = "") {
  const InputFile input = InputFile::regular(path);
  SourceFile file{.path = path, .compression = compression};
  concerning(path, [&] {
    drain(compression.empty() ? input.source() : decompressed(input.source()), [&](ByteView chunk) {
      file.text += as_text(chunk);
      if (file.text.size() > source_file_limit) {
        throw over_limit("a list of sources", source_file_limit);
      }
    });
  });
  return file;
}

void note_route(ConfiguredSuite& suite, const SourceFile& file, const SourceEntry& entry) {
  auto& places = entry.uri.prefixed ? suite.through_transport : suite.around_transport;
  const std::string place = concat(file.path, ':', entry.line);
  if (std::ranges::count(places, place) == 0) {
    places.push_back(place);
  }
}

void note_routes(ConfiguredSuite& suite, const SourceFile& file, const SourceEntry& entry) {
  // A mirror list that cannot be read is apt's to report, and must not stop work on other sources.
  const bool listed = entry.uri.is_mirror_list() && !input_failure_of([&] {
                        const SourceFile mirrors = read_mirror_list(entry.uri);
                        for (const SourceEntry& mirror : mirrors.entries) {
                          note_route(suite, mirrors, mirror);
                        }
                      });
  if (!listed) {
    note_route(suite, file, entry);
  }
}

} // namespace

std::vector<SourceFile> read_source_files(const Config& config) {
  std::vector<std::string> paths{config.path("Dir::Etc::sourcelist")};
  if (const std::string parts = config.path("Dir::Etc::sourceparts"); is_directory(parts)) {
    for (const std::string& name : list_directory(parts)) {
      if (is_source_part(name)) {
        paths.push_back(join_path(parts, name));
      }
    }
  }
  std::vector<SourceFile> files;
  for (const std::string& path : paths) {
    if (is_source_file(path)) {
      SourceFile& file = files.emplace_back(unparsed_source_file(path));
      const auto parse = path.ends_with(".sources") ? parse_deb822_sources : parse_one_line_sources;
      file.entries = concerning(path, [&] { return parse(file.text, config.get("APT::Architecture")); });
    }
  }
  return files;
}

SourceFile read_mirror_list(const Uri& uri) {
  const std::string path = concat('/', trim(unquote(uri.path), "/"));
  SourceFile file = unparsed_source_file(path, compression_by_name(path));
  file.entries = concerning(file.path, [&] { return parse_mirror_list(file.text); });
  return file;
}

std::vector<ConfiguredSuite> configured_suites(const std::vector<SourceFile>& files) {
  std::vector<ConfiguredSuite> suites;
  std::map<std::string, std::size_t> by_prefix;
  for (const SourceFile& file : files) {
    for (const SourceEntry& entry : file.entries) {
      for (const std::string& name : entry.enabled ? entry.suites : std::vector<std::string>()) {
        const SuiteAddress address{entry.uri, name};
        const auto [found, is_new] = by_prefix.try_emplace(address.list_prefix(), suites.size());
        ConfiguredSuite& suite =
            is_new ? suites.emplace_back(ConfiguredSuite{address}) : suites[found->second];
        // One folder can be spelled with different roots. The enrolment goes with the transport's spelling.
        suite.address = entry.uri.prefixed ? address : suite.address;
        suite.components.insert(suite.components.end(), entry.components.begin(), entry.components.end());
        suite.snapshot = entry.snapshot.empty() ? suite.snapshot : entry.snapshot;
        suite.check_date = entry.check_date.empty() ? suite.check_date : entry.check_date;
        suite.date_max_future = entry.date_max_future.empty() ? suite.date_max_future : entry.date_max_future;
        note_routes(suite, file, entry);
      }
    }
  }
  return suites;
}

} // namespace spxsign::apt
