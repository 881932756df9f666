#include "tool/request/commands.hpp"

#include "core/base/text.hpp"
#include "core/format/document/identify.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/output.hpp"
#include "repo/text/tidy.hpp"
#include "tool/commands.hpp"

namespace spxsign {

std::string pending_folder(const Invocation& invocation) {
  if (const std::string given = invocation.value(pending_option).value_or(""); !given.empty()) {
    return given;
  }
  if (const std::optional<std::string> state = environment("XDG_STATE_HOME");
      state && state->starts_with('/')) {
    return join_path(*state, "spxsign/requests");
  }
  if (const std::optional<std::string> home = environment("HOME")) {
    return join_path(*home, ".local/state/spxsign/requests");
  }
  throw usage_error("there is no home folder to remember requests in", "name a folder with --pending");
}

std::string carried_path(const std::string& path, const RequestDigest& digest, std::string_view suffix) {
  return path != standard_stream && is_directory(path)
             ? join_path(path, concat(request_code(digest), '.', suffix))
             : path;
}

void require_replaceable(const std::string& path, const Format& format) {
  if (path != standard_stream && file_type(path) == FileType::regular) {
    SecretBuffer start(kib);
    start.truncate(read_fully(InputFile(path).source(), start.span()));
    if (!start.empty() && saved_format(start.view()) != format.type) {
      require_absent(path);
    }
  }
}

std::string describe_contents(const Request& request) {
  const std::string files = count_of(request.files.size(), "file");
  const std::string releases = count_of(request.releases.size(), "release");
  return request.releases.empty() ? files
         : request.files.empty()  ? releases
                                  : concat(files, " and ", releases);
}

Json request_details(const Request& request, const RequestDigest& digest) {
  return Json()
      .set("code", request_code(digest))
      .set("key", to_hex(request.key))
      .set("files", request.files.size())
      .set("releases", request.releases.size());
}

std::vector<Command> request_commands() {
  return {request_create_command(), request_sign_command(), request_apply_command()};
}

} // namespace spxsign
