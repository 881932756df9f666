// Fetches small files through apt's own methods, so that TLS, proxies and passwords work as they do without
// us.
#pragma once

#include "core/base/bytes.hpp"
#include "repo/apt/model/config.hpp"
#include "repo/apt/model/uri.hpp"
#include "repo/os/process/process.hpp"

namespace spxsign::apt {

struct Fetched {
  /// Whether apt would take the failure for a network that is down.
  [[nodiscard]] bool failed_for_now() const;

  Buffer bytes;
  /// What apt's method answered, if it did not deliver.
  std::optional<Message> failure;
};

class Fetcher {
public:
  /// `warn` gets the warnings of apt's methods.
  Fetcher(Message configuration, std::function<void(const std::string&)> warn);

  [[nodiscard]] const Config& config() const { return config_; }

  /// Never from a copy that we hold, and never past `limit`: `what` names that in the error. `scratch` is a
  /// folder that apt's methods can write to.
  Fetched fetch(Uri uri, const std::string& scratch, std::size_t limit, std::string_view what);

private:
  struct Method {
    explicit Method(const Launch& launch) : process(launch), channel(process.output(), process.input()) {}

    Process process;
    Channel channel;
  };

  Message ask(const Uri& uri, const std::string& destination, std::size_t limit);
  Method& method_for(const std::string& scheme);
  std::string proxy_for(const Uri& uri);

  Message configuration_;
  Config config_;
  std::function<void(const std::string&)> warn_;
  std::map<std::string, Method> methods_;
  std::map<std::string, std::string> detected_proxies_;
};

} // namespace spxsign::apt
