#include "repo/log/source.hpp"

#include "core/base/text.hpp"
#include "repo/apt/model/uri.hpp"
#include "repo/log/curl.hpp"
#include "repo/log/tiles.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/path.hpp"

namespace spxsign {
namespace {

constexpr Seconds log_download_time_limit = 2 * minute;
/// Bounds the memory that reading ahead takes. Files that come to more are fetched one by one.
constexpr std::size_t log_read_ahead_limit = 8 * mib;

std::optional<Buffer> download_log_file(const std::string& url, std::size_t limit) {
  const WebAnswer answer = ask_with_curl({url, std::nullopt, log_download_time_limit, limit});
  // An object store answers 403 for a file that it lacks, unless it may be listed.
  if (answer.status == 404 || answer.status == 403) {
    return std::nullopt;
  }
  if (answer.status != 200) {
    throw Error(Reason::unreadable, concat("the server answers with status ", answer.status),
                "check the address, and try again later");
  }
  return to_buffer(as_bytes(answer.body));
}

} // namespace

LogSource::LogSource(const std::string& place)
    : is_remote_(place.starts_with("http://") || place.starts_with("https://")),
      place_(is_remote_ ? without_suffix(place, "/") : place) {
  if (!is_remote_ && is_directory(join_path(place, log_public_name))) {
    place_ = join_path(place, log_public_name);
  }
}

std::string LogSource::name(std::string_view path) const {
  const std::string place = is_remote_ ? apt::Uri::parse(place_).shown() : place_;
  return path.empty() ? place : join_path(place, path);
}

std::optional<Buffer> LogSource::find(std::string_view path, std::size_t limit) const {
  const std::string file = name(path);
  return concerning(file, [&]() -> std::optional<Buffer> {
    if (const auto known = ahead_.find(path); known != ahead_.end() && known->second.size() <= limit) {
      return to_buffer(as_bytes(known->second));
    }
    if (is_remote_) {
      return download_log_file(concat(place_, '/', path), limit);
    }
    return exists(file) ? std::optional(InputFile::regular(file).read_all(limit, "such a file of a log"))
                        : std::nullopt;
  });
}

void LogSource::read_ahead(const std::vector<std::string>& paths) {
  if (!is_remote_ || paths.empty()) {
    return;
  }
  ahead_.clear();
  std::vector<std::string> urls;
  urls.reserve(paths.size());
  for (const std::string& path : paths) {
    urls.push_back(concat(place_, '/', path));
  }
  for (std::string& answer : get_many_with_curl(urls, log_download_time_limit, log_read_ahead_limit)) {
    ahead_.emplace(paths.at(ahead_.size()), std::move(answer));
  }
}

Note LogSource::checkpoint() const {
  return concerning(name(checkpoint_name), [&] {
    const std::optional<Buffer> bytes = find(checkpoint_name, note_limit);
    return bytes ? Note::parse(as_text(*bytes))
                 : throw Error(Reason::unreadable, "does not exist",
                               "name the folder that 'spxsign log init' made, or the http or https URI "
                               "under which its subfolder public is served");
  });
}

} // namespace spxsign
