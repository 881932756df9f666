// Fetching, with a shell script in the place of apt's methods.
#include "core/base/text.hpp"
#include "repo/apt/method/copies.hpp"
#include "repo/apt/method/signature_search.hpp"
#include "repo/apt/method/transport.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/output.hpp"
#include "unit/catch.hpp"
#include "unit/scratch.hpp"

#include <fcntl.h>
#include <sys/stat.h>

using namespace spxsign;
using namespace spxsign::apt;

namespace {

constexpr std::string_view delivery =
    R"(printf '%s' "$proxy" >"$file"; say '201 URI Done' "Last-Modified: $date")";

class StandIn {
public:
  /// `answer` is shell text that runs for each request. The file that `delivery` hands over names the proxy.
  explicit StandIn(std::string_view answer, const std::vector<std::string>& settings = {},
                   std::string_view greeting = "100 Capabilities") {
    const std::string method = program("method", concat(R"(say() { printf '%s\n' "$@" ''; }
      date='Mon, 01 Jan 2024 00:00:00 GMT'
      say ')",
                                                        greeting, R"('
      while read -r name value; do
        case $name in
        600) file='' known='' proxy='' ;;
        Filename:) file=$value ;;
        Last-Modified:) known=$value ;;
        Proxy:) proxy=$value ;;
        '') [ -z "$file" ] || { )",
                                                        answer, R"(; } ;;
        esac
      done)"));
    apt::Message configuration{Code::configuration, {{"Config-Item", "Dir=" + folder_.path()}}};
    for (const char* scheme : {"http", "tor+http", "s3"}) {
      configuration.fields.emplace_back("Config-Item", concat("Dir::Bin::Methods::", scheme, '=', method));
    }
    for (const std::string& setting : settings) {
      configuration.fields.emplace_back("Config-Item", setting);
    }
    fetcher.emplace(configuration, [this](const std::string& text) { warnings.push_back(text); });
  }

  [[nodiscard]] std::string program(std::string_view name, const std::string& text) const {
    std::string path = join_path(folder_.path(), name);
    write_file(path, as_bytes(concat("#!/bin/sh\n", text, '\n')));
    REQUIRE(::chmod(path.c_str(), 0755) == 0);
    return path;
  }

  /// The file, or the cause of the error.
  std::string fetch(std::string_view uri = "http://mirror/file") {
    std::string text;
    const auto error = attempt(
        [&] { text = as_text(fetcher->fetch(Uri::parse(uri), folder_.path(), kib, "a file").bytes); });
    return error ? error->cause() : text;
  }

  [[nodiscard]] std::string scratch() const { return folder_.path(); }

  std::optional<Fetcher> fetcher;
  std::vector<std::string> warnings;

private:
  test::Scratch folder_;
};

bool mentions(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

Fetched failed_with(std::string message, std::string reason = "") {
  return {.failure = apt::Message{Code::failure,
                                  {{"Message", std::move(message)}, {"FailReason", std::move(reason)}}},
          .uri = Uri::parse("http://mirror/file"),
          .name = "file"};
}

} // namespace

TEST_CASE("a method that misbehaves is named, and its warnings are passed on") {
  StandIn grumbling(concat("say '104 Warning' 'Message: slow'; ", delivery));
  CHECK(grumbling.fetch().empty());
  CHECK(grumbling.warnings == std::vector<std::string>{"slow"});

  StandIn failing("say '401 General Failure' 'Message: broken'");
  CHECK(mentions(failing.fetch(), "stopped without an answer"));
  CHECK(failing.warnings == std::vector<std::string>{"broken"});

  CHECK(mentions(StandIn(delivery, {}, "102 Status").fetch(), "does not start"));
  CHECK(mentions(StandIn("say '201 URI Done'").fetch(), "cannot open"));
  CHECK(mentions(StandIn(R"(ln -s /etc/passwd "$file"; say '201 URI Done')").fetch(), "cannot open"));
  CHECK(mentions(StandIn("say '201 URI Done' 'IMS-Hit: true'").fetch(), "asked for the whole file"));
  CHECK(mentions(StandIn(delivery).fetch("file://host/file"), "names a host"));
}

TEST_CASE("a redirect may not change the kind of transport") {
  const auto redirected = [](std::string_view from, std::string_view to) {
    return StandIn(concat("say '103 Redirect' 'New-URI: ", to, '\'')).fetch(from);
  };
  CHECK(mentions(redirected("tor+http://a/f", "http://b/f"), "outside Tor"));
  for (const char* to : {"file:/f", "spx+http://b/f", "s3://b/f"}) {
    CHECK(mentions(redirected("http://a/f", to), "the way leads to"));
  }
  for (const char* to : {"file:/f", "http://b/f"}) {
    CHECK(mentions(redirected("s3://a/f", to), "the way leads to"));
  }
}

TEST_CASE("a proxy detector counts as it does for apt") {
  const auto proxy_after = [](const std::string& detector, const std::string& setting = "") {
    const StandIn home(delivery);
    return StandIn(delivery, {"Acquire::http::Proxy-Auto-Detect=" + home.program("detect", detector),
                              "Acquire::http::Proxy::mirror=" + setting})
        .fetch();
  };
  for (const char* usable : {"DIRECT", "http://proxy", "socks5h://proxy"}) {
    CHECK(proxy_after(concat("echo ", usable)) == usable);
  }
  CHECK(proxy_after("echo nonsense").empty());
  CHECK(proxy_after("echo DIRECT", "http://chosen") == "http://chosen");
  CHECK(mentions(proxy_after("exit 7"), "ended with status 7"));
}

TEST_CASE("a failure is an absence, a passing fault or a lasting one") {
  CHECK(failed_with("403  Forbidden").is_absent());
  CHECK(failed_with("Connection timed out", "Timeout").failed_for_now());
  const Fetched proxied = failed_with("403  Forbidden file type or location");
  CHECK_FALSE(proxied.is_absent());
  CHECK(mentions(proxied.fault().cause(), "apt-cacher-ng"));

  StandIn impatient(delivery, {"Acquire::Retries=2", "Acquire::Retries::HandleRetryAfter=false",
                               "Acquire::Retries::Delay::Maximum=0"});
  int tries = 0;
  const Fetched last = impatient.fetcher->with_retries([&] {
    ++tries;
    return failed_with("503  Busy");
  });
  CHECK((last.failed_for_now() && tries == 3));
}

TEST_CASE("a redirect to a name of the server's own making picks no mirror") {
  const Uri asked = Uri::parse("http://a/dists/stable/");
  const Fetched release{.uri = Uri::parse("http://b/blob/123"), .name = "InRelease"};
  REQUIRE(signature_folders(asked, release).size() == 1);
  CHECK(signature_folders(asked, release)[0].text() == asked.text());
  CHECK_FALSE(chosen_mirror(Config::from_lines(""), asked, release, "dists/stable/InRelease"));
}

TEST_CASE("a keyring that is too large is passed over, and a signature that is too large is refused") {
  StandIn mirror("say '400 URI Failure' 'FailReason: MaximumSizeExceeded'");
  const SignatureJudge judge{.digest = [] { return Sha256Digest(); },
                             .warn = [&](const std::string& text) { mirror.warnings.push_back(text); }};
  const std::string scratch = mirror.scratch();
  CHECK(test::outcome([&] {
          return SignatureSearch(*mirror.fetcher, scratch, judge).run({Uri::parse("http://mirror/")});
        }) == "limit");
  REQUIRE(mirror.warnings.size() == 1);
  CHECK(mentions(mirror.warnings[0], "ignores Release.keyring"));
}

TEST_CASE("a copy of the keyring is used for a week, and not if the clock has gone back") {
  StandIn mirror(
      concat(R"(if [ -n "$known" ]; then say '201 URI Done' 'IMS-Hit: true'; else )", delivery, "; fi"));
  const SuiteAddress address{Uri::parse("http://mirror/"), "stable"};
  const Uri keyring = address.repository / "dists/stable/Release.keyring";
  KeyringChanges changes;
  constexpr Time fetched{1'800'000'000};
  Copies first(*mirror.fetcher, address, changes, fetched);
  CHECK_FALSE(first.fetch(keyring, mirror.scratch(), kib, "a keyring").unchanged);
  first.save();

  const auto uses_copy = [&](Time now, bool allowed = true) {
    Copies later(*mirror.fetcher, address, changes, now);
    if (!allowed) {
      later.stop_using();
    }
    return later.fetch(keyring, mirror.scratch(), kib, "a keyring").unchanged;
  };
  CHECK(uses_copy(fetched + keyring_copy_lifetime - 1));
  CHECK_FALSE(uses_copy(fetched + keyring_copy_lifetime));
  CHECK_FALSE(uses_copy(fetched - 1));
  CHECK_FALSE(uses_copy(fetched, false));
}

TEST_CASE("a transport that has had no configuration refuses a release") {
  const test::Scratch folder;
  const std::string requests = join_path(folder.path(), "requests");
  const std::string answers = join_path(folder.path(), "answers");
  write_file(requests, as_bytes("600 URI Acquire\nURI: spx+http://a/InRelease\nTarget-Type: index\n\n"));
  const Descriptor input(::open(requests.c_str(), O_RDONLY));
  const Descriptor output(::open(answers.c_str(), O_WRONLY | O_CREAT, 0600));
  Channel channel(input.get(), output.get());
  serve_transport(channel, false, [] { return Time(); });
  CHECK(mentions(std::string(as_text(read_file(answers, kib, "answers"))), "spxsign refused it (unsigned)"));
}
