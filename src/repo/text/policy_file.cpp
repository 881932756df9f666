#include "repo/text/policy_file.hpp"

#include "repo/os/file/input.hpp"
#include "repo/text/plain_text.hpp"

namespace spxsign {

LogPolicy read_policy_file(const std::string& path) {
  return concerning(path, [&] {
    return LogPolicy::parse(PlainText(read_file(path, log_policy_limit, "a log policy")).view());
  });
}

} // namespace spxsign
