#include "repo/apt/method/fetcher.hpp"

#include "core/base/text.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/path.hpp"

#include <algorithm>

#include <fcntl.h>
#include <unistd.h>

namespace spxsign::apt {
namespace {

constexpr int redirect_limit = 10;

Error misdirected(std::string cause) {
  return {Reason::unreadable, std::move(cause), "use another mirror, or tell the one who runs this one"};
}

/// apt's methods for local files heed no size limit, and there is no network code to reuse.
Fetched fetch_local(const Uri& uri, std::size_t limit, std::string_view what) {
  const std::string path = unquote(uri.path);
  if (!uri.host.empty()) {
    throw Error(Reason::malformed, "a local URI names a host", "write it with one slash or three, not two");
  }
  if (!exists(path)) {
    return {.failure = Message{Code::failure, {{"Message", "File not found - " + path}}}};
  }
  return {InputFile::regular(path).read_all(limit, what)};
}

/// A download in a folder of apt's sandbox user, who must not get root to read another file in its place.
class Download {
public:
  explicit Download(const std::string& folder) : path_(join_path(folder, concat("spxsign-", ::getpid()))) {
    remove_file(path_);
  }
  Download(const Download&) = delete;
  Download& operator=(const Download&) = delete;
  ~Download() { ::unlink(path_.c_str()); }

  [[nodiscard]] const std::string& path() const { return path_; }

  /// Stops one byte past `limit`.
  [[nodiscard]] Buffer read(std::size_t limit) const {
    const Descriptor file(::open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
    if (!file) {
      throw system_failure(Reason::unreadable, "open", path_);
    }
    Buffer bytes;
    drain(
        [&](MutableBytes out) {
          return read_some(file.get(), out.first(std::min(out.size(), limit + 1 - bytes.size())), path_);
        },
        [&](ByteView chunk) { append(bytes, chunk); });
    return bytes;
  }

private:
  std::string path_;
};

} // namespace

bool Fetched::failed_for_now() const {
  // The list is that of apt's acquire-worker.cc.
  constexpr std::array transient{"Timeout",        "ConnectionRefused", "ConnectionTimedOut",
                                 "ResolveFailure", "TmpResolveFailure", "TooManyRequests"};
  return failure && (parse_flag(failure->get("Transient-Failure")).value_or(false) ||
                     std::ranges::count(transient, failure->get("FailReason")) > 0);
}

Fetcher::Fetcher(Message configuration, std::function<void(const std::string&)> warn)
    : configuration_(std::move(configuration)), config_(Config::from_message(configuration_)),
      warn_(std::move(warn)) {}

Fetched Fetcher::fetch(Uri uri, const std::string& scratch, std::size_t limit, std::string_view what) {
  if (uri.is_local()) {
    return fetch_local(uri, limit, what);
  }
  // apt would follow a redirect with the plain method, and we would never see the file.
  for (int redirects = 0; redirects <= redirect_limit; ++redirects) {
    if (!uri.is_web() || (uri.prefixed && redirects > 0)) {
      throw misdirected(concat("the way leads to ", uri.shown(), ", which is neither http nor https"));
    }
    const Download download(scratch);
    const Message answer = ask(uri, download.path(), limit);
    if (answer.code == Code::redirect) {
      uri = Uri::parse(answer.get("New-URI"));
      continue;
    }
    Fetched fetched = answer.code == Code::done ? Fetched{download.read(limit)} : Fetched{.failure = answer};
    if (fetched.bytes.size() > limit || answer.get("FailReason") == "MaximumSizeExceeded") {
      throw over_limit(what, limit);
    }
    return fetched;
  }
  throw misdirected(concat("the mirror redirects more than ", redirect_limit, " times"));
}

Message Fetcher::ask(const Uri& uri, const std::string& destination, std::size_t limit) {
  Channel& channel = method_for(uri.scheme).channel;
  // Index-File has caches on the way ask the server again.
  channel.send({Code::acquire,
                {{"URI", uri.text()},
                 {"Filename", destination},
                 {"Proxy", proxy_for(uri)},
                 {"Index-File", "true"},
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
