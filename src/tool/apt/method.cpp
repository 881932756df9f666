#include "tool/apt/method.hpp"

#include "core/base/text.hpp"
#include "repo/apt/method/transport.hpp"
#include "repo/apt/model/uri.hpp"
#include "repo/apt/state/integration.hpp"

#include <algorithm>
#include <ctime>

#include <unistd.h>

namespace spxsign {

bool is_apt_method(std::string_view program_name) {
  return std::ranges::count(apt::transport_schemes, program_name) > 0;
}

void run_apt_method(std::string_view scheme) {
  apt::Channel channel(STDIN_FILENO, STDOUT_FILENO);
  apt::serve_transport(channel, !apt::Uri::parse(concat(scheme, ':')).is_remote(),
                       [] { return Time{std::time(nullptr)}; });
}

} // namespace spxsign
