#include "repo/apt/method/fetcher.hpp"

#include "core/base/text.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/path.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

#include <fcntl.h>
#include <unistd.h>

namespace spxsign::apt {
namespace {

constexpr int redirect_limit = 10;

Error misdirected(const Uri& asked, std::string_view cause) {
  return {Reason::unreadable,
          concat("network fault while fetching ", base_name(asked.path), " from ", asked.site(), ": ", cause),
          "use another mirror, or tell the one who runs this one"};
}

/// A source that is fetched through Tor must never be asked for anything in the open.
bool may_lead_to(const Uri& asked, const Uri& next) {
  return asked.is_web()   ? next.is_web()
         : asked.is_tor() ? next.is_tor()
                          : next.is_remote() && next.scheme == asked.scheme;
}

/// apt's methods for local files heed no size limit, and there is no network code to reuse.
Fetched find_local(const Uri& uri, const Fetcher::Use& use) {
  const std::string path = unquote(uri.path);
  if (!uri.host.empty()) {
    throw Error(Reason::malformed, "a local URI names a host", "write it with one slash or three, not two");
  }
  Fetched file{.uri = uri, .name = base_name(uri.path)};
  if (exists(path)) {
    use(path);
  } else {
    file.failure = Message{Code::failure, {{"Message", "File not found - " + path}}};
  }
  return file;
}

/// As HandleFailure in apt's acquire-worker.cc: a second at first, then twice as long each time, on top of
/// what the server asks for.
std::chrono::seconds delay_before_retry(const Config& config, std::uint64_t retry, const Message& failure) {
  if (!parse_flag(config.get("Acquire::Retries::Delay")).value_or(true)) {
    return {};
  }
  const std::uint64_t longest = parse_number(config.get("Acquire::Retries::Delay::Maximum")).value_or(30);
  const auto now = static_cast<std::uint64_t>(std::time(nullptr));
  const bool heeds = parse_flag(config.get("Acquire::Retries::HandleRetryAfter")).value_or(true);
  const std::uint64_t asked =
      heeds ? std::max(parse_number(failure.get("Retry-After")).value_or(0), now) - now : 0;
  return std::chrono::seconds(std::min(longest, asked + (1U << std::min<std::uint64_t>(retry, 30))));
}

/// The place of one download, which is free before and after.
class Download {
public:
  explicit Download(std::string path) : path_(std::move(path)) { remove_file(path_); }
  Download(const Download&) = delete;
  Download& operator=(const Download&) = delete;
  ~Download() { ::unlink(path_.c_str()); }

  [[nodiscard]] const std::string& path() const { return path_; }

private:
  std::string path_;
};

/// The folder belongs to apt's sandbox user, who must not get root to read another file in its place. This
/// stops one byte past `limit`.
Buffer read_download(const std::string& path, std::size_t limit) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
  if (!file) {
    throw system_failure(Reason::unreadable, "open", path);
  }
  Buffer bytes;
  drain(
      [&](MutableBytes out) {
        return read_some(file.get(), out.first(std::min(out.size(), limit + 1 - bytes.size())), path);
      },
      [&](ByteView chunk) { append(bytes, chunk); });
  return bytes;
}

} // namespace

Fetcher::Fetcher(Message configuration, std::function<void(const std::string&)> warn)
    : configuration_(std::move(configuration)), config_(Config::from_message(configuration_)),
      warn_(std::move(warn)) {}

Fetched Fetcher::fetch(const Uri& uri, const std::string& scratch, std::size_t limit, std::string_view what,
                       const std::string& known) {
  Buffer bytes;
  const Use read = [&](const std::string& path) {
    bytes = uri.is_local() ? InputFile::regular(path).read_all(limit, what) : read_download(path, limit);
  };
  Fetched file = download(uri, scratch, limit, Caching::ask_server, read, known);
  if (bytes.size() > limit || file.is_too_large()) {
    throw over_limit(what, limit);
  }
  file.bytes = std::move(bytes);
  return file;
}

Fetched Fetcher::download(const Uri& uri, const std::string& scratch, std::size_t limit, Caching caching,
                          const Use& use, const std::string& known) {
  if (uri.is_local()) {
    return find_local(uri, use);
  }
  Fetched file{.uri = uri, .name = base_name(uri.path)};
  // apt would follow a redirect with the plain method, and we would never see the file.
  for (int redirects = 0; redirects <= redirect_limit; ++redirects) {
    if (!may_lead_to(uri, file.uri) || (file.uri.prefixed && redirects > 0)) {
      throw misdirected(
          uri, concat("the way leads to ", file.uri.shown(),
                      uri.is_tor() ? ", which is outside Tor" : ", which is neither http nor https"));
    }
    const Download place(join_path(scratch, concat("spxsign-", ::getpid(), '-', ++downloads_)));
    const Message answer = ask(file.uri, place.path(), limit, caching, known);
    if (answer.code == Code::redirect) {
      file.uri = Uri::parse(answer.get("New-URI"));
      continue;
    }
    file.modified = answer.get("Last-Modified");
    file.unchanged = answer.get("IMS-Hit") == "true";
    if (answer.code != Code::done) {
      file.failure = answer;
    } else if (!file.unchanged) {
      use(place.path());
    } else if (known.empty()) {
      throw misdirected(uri, "the mirror answers \"not modified\" when it is asked for the whole file");
    }
    if (file.failure && !file.is_absent()) {
      // Start a new method for the next request, since this one would repeat its FailReason with later
      // failures.
      methods_.erase(file.uri.scheme);
    }
    return file;
  }
  throw misdirected(uri, concat("the mirror redirects more than ", redirect_limit, " times"));
}

Fetched Fetcher::with_retries(const std::function<Fetched()>& fetch_once) {
  const std::uint64_t retries = parse_number(config_.get("Acquire::Retries")).value_or(3);
  Fetched file = fetch_once();
  for (std::uint64_t retry = 0; file.failed_for_now() && !failing_sites_.contains(file.uri.site()); ++retry) {
    if (retry == retries) {
      failing_sites_.insert(file.uri.site());
    } else {
      std::this_thread::sleep_for(delay_before_retry(config_, retry, *file.failure));
      file = fetch_once();
    }
  }
  return file;
}

Message Fetcher::ask(const Uri& uri, const std::string& destination, std::size_t limit, Caching caching,
                     const std::string& known) {
  Method& method = method_for(uri.scheme);
  Channel& channel = method.channel;
  Uri spelled = uri;
  spelled.path = method.takes_escaped_uris ? uri.path : unquote(uri.path);
  channel.send({Code::acquire,
                {{"URI", spelled.text()},
                 {"Filename", destination},
                 {"Last-Modified", known},
                 {"Proxy", uri.is_web() ? proxy_for(uri) : ""},
                 {"Index-File", caching == Caching::ask_server ? "true" : ""},
                 {"Maximum-Size", concat(limit)}}});
  while (const std::optional<Message> answer = channel.receive()) {
    if (answer->code == Code::done || answer->code == Code::failure || answer->code == Code::redirect) {
      return *answer;
    }
    if (answer->code == Code::warning || answer->code == Code::general_failure) {
      warn_(answer->get("Message"));
    }
    if (answer->code == Code::general_failure) {
      break;
    }
  }
  methods_.erase(uri.scheme);
  throw Error(Reason::unreadable, concat("apt's own method for ", uri.scheme, " stopped without an answer"),
              concat("check that ", config_.method_path(uri.scheme), " works"));
}

Fetcher::Method& Fetcher::method_for(const std::string& scheme) {
  if (!methods_.contains(scheme)) {
    const std::string program = config_.method_path(scheme);
    // A method learns its scheme from its name, and gives up root by itself.
    Channel& channel = methods_.try_emplace(scheme, Launch{program, {scheme}}).first->second.channel;
    const std::optional<Message> greeting = channel.receive();
    if (!greeting || greeting->code != Code::capabilities) {
      methods_.erase(scheme);
      throw Error(Reason::unreadable, concat("apt's own method ", program, " does not start"),
                  concat("check Dir::Bin::Methods::", scheme, " in apt's configuration"));
    }
    methods_.at(scheme).takes_escaped_uris = parse_flag(greeting->get("Send-URI-Encoded")).value_or(false);
    channel.send(configuration_);
  }
  return methods_.at(scheme);
}

/// apt does this itself only for sources whose scheme is plain http or https (contrib/proxy.cc).
std::string Fetcher::proxy_for(const Uri& uri) {
  const std::string section = concat("Acquire::", uri.scheme, "::");
  const std::string setting = concat(section, "Proxy::", uri.host);
  const std::string detector =
      config_.get(section + "Proxy-Auto-Detect", config_.get(section + "ProxyAutoDetect"));
  if (detector.empty() || !config_.get(setting).empty()) {
    return config_.get(setting);
  }
  if (!detected_proxies_.contains(setting)) {
    const auto [status, output] =
        Process(Launch{detector, {detector, uri.text()}, config_.sandbox_user()}).finish(mib);
    if (status != 0) {
      throw Error(Reason::unreadable, concat("the proxy detector ", detector, " ended with status ", status),
                  concat("mend it, or unset ", section, "Proxy-Auto-Detect"));
    }
    const std::string_view answer = trim(std::string_view(output).substr(0, output.find('\n')));
    const bool usable = answer == "DIRECT" || answer.starts_with("http") || answer.starts_with("socks5h");
    detected_proxies_[setting] = usable ? answer : "";
  }
  return detected_proxies_[setting];
}

} // namespace spxsign::apt
