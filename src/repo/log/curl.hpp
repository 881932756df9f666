// Requests over HTTP or HTTPS, which curl makes for us.
#pragma once

#include "core/base/time.hpp"

#include <optional>
#include <string>
#include <vector>

namespace spxsign {

struct WebRequest {
  std::string url;
  /// If set, it is sent by POST. Otherwise the request is a GET, which follows redirects.
  std::optional<std::string> body;
  Seconds time_limit = 0;
  std::size_t answer_limit = 0;
};

struct WebAnswer {
  /// Of HTTP.
  std::uint64_t status = 0;
  std::string body;
};

/// Throws Reason::unreadable if no whole answer comes in time, and Reason::limit if it is too long. Any
/// thread may call it.
WebAnswer ask_with_curl(const WebRequest& request);

/// Gets these in one run of curl, which keeps its connection. Returns the answers to the first few: it stops
/// at the first failure, returns none if they come to more than `limit` bytes, and leaves it to
/// `ask_with_curl` to say what is wrong.
std::vector<std::string> get_many_with_curl(const std::vector<std::string>& urls, Seconds time_limit,
                                            std::size_t limit);

} // namespace spxsign
