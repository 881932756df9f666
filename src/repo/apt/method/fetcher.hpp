// Fetches files through apt's own methods, so that TLS, proxies and passwords work as they do without
// us.
#pragma once

#include "repo/apt/method/fetched.hpp"
#include "repo/apt/model/config.hpp"
#include "repo/os/process/process.hpp"

#include <set>

namespace spxsign::apt {

/// Whether a cache on the way may answer without asking the server. apt allows that for packages only.
enum class Caching { ask_server, allowed };

class Fetcher {
public:
  using Use = std::function<void(const std::string& path)>;

  /// `warn` gets the warnings of apt's methods.
  Fetcher(Message configuration, std::function<void(const std::string&)> warn);

  [[nodiscard]] const Config& config() const { return config_; }

  /// Never past `limit`: `what` names that in the error. `scratch` is a folder that apt's methods can write
  /// to. `known` is the server's date for a copy that the caller holds.
  Fetched fetch(const Uri& uri, const std::string& scratch, std::size_t limit, std::string_view what,
                const std::string& known = "");

  /// For a file of any size: hands `use` the path of the download, which is gone afterwards. A local file is
  /// not copied, and its size is not checked.
  Fetched download(const Uri& uri, const std::string& scratch, std::size_t limit, Caching caching,
                   const Use& use, const std::string& known = "");

  /// Repeats a fetch that fails for now, as often and as late as apt would. That is for the files that apt
  /// does not know of. A site that has outlasted one file's retries gets no more.
  Fetched with_retries(const std::function<Fetched()>& fetch_once);

private:
  struct Method {
    explicit Method(const Launch& launch) : process(launch), channel(process.output(), process.input()) {}

    Process process;
    Channel channel;
    /// Older methods escape a URI themselves.
    bool takes_escaped_uris = false;
  };

  Message ask(const Uri& uri, const std::string& destination, std::size_t limit, Caching caching,
              const std::string& known);
  Method& method_for(const std::string& scheme);
  std::string proxy_for(const Uri& uri);

  Message configuration_;
  Config config_;
  std::function<void(const std::string&)> warn_;
  std::map<std::string, Method> methods_;
  std::map<std::string, std::string> detected_proxies_;
  std::set<std::string> failing_sites_;
  std::uint64_t downloads_ = 0;
};

} // namespace spxsign::apt
