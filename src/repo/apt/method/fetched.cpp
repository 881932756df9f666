#include "repo/apt/method/fetched.hpp"

#include "core/base/text.hpp"
#include "repo/apt/model/config.hpp"

#include <algorithm>

namespace spxsign::apt {
namespace {

/// apt's http method repeats the FailReason of an earlier request with a failure that has none of its own,
/// so the status is read from the start of the text.
bool has_http_status(const Message& failure, std::initializer_list<std::string_view> statuses) {
  return std::ranges::count(statuses, failure.get("Message").substr(0, 3)) > 0;
}

/// This is the text of its 403 for a file name that it does not know.
bool is_from_apt_cacher_ng(const Message& failure) {
  return failure.get("Message").find("Forbidden file type or location") != std::string::npos;
}

} // namespace

bool Fetched::is_absent() const {
  // An object store that may not be listed answers 403 for what it lacks.
  return failure && (uri.is_local() ||
                     (has_http_status(*failure, {"403", "404", "410"}) && !is_from_apt_cacher_ng(*failure)));
}

bool Fetched::failed_for_now() const {
  // The reasons are those of apt's acquire-worker.cc, and the statuses those of its basehttp.cc.
  constexpr std::array transient{"Timeout",        "ConnectionRefused", "ConnectionTimedOut",
                                 "ResolveFailure", "TmpResolveFailure", "TooManyRequests"};
  return failure && (parse_flag(failure->get("Transient-Failure")).value_or(false) ||
                     std::ranges::count(transient, failure->get("FailReason")) > 0 ||
                     has_http_status(*failure, {"408", "429", "500", "502", "503", "504", "599"}));
}

bool Fetched::is_too_large() const { return failure && failure->get("FailReason") == "MaximumSizeExceeded"; }

std::string Fetched::describe_failure() const {
  return concat(name, " from ", uri.site(), ": ", failure.value().get("Message"));
}

Error Fetched::fault() const {
  if (is_from_apt_cacher_ng(failure.value())) {
    return {Reason::unreadable, "apt-cacher-ng does not pass " + describe_failure(),
            "copy /usr/share/spxsign/apt-cacher-ng.conf to /etc/apt-cacher-ng/spxsign.conf on the proxy, and "
            "restart it"};
  }
  return {Reason::unreadable, "network fault while fetching " + describe_failure(),
          "try again; if it stays so, check the network or use another mirror"};
}

} // namespace spxsign::apt
