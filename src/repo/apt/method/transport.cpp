#include "repo/apt/method/transport.hpp"

#include "core/base/text.hpp"
#include "repo/apt/method/outcome_record.hpp"
#include "repo/apt/state/survey.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/path.hpp"

#include <algorithm>

#include <fcntl.h>

namespace spxsign::apt {
namespace {

/// With any HttpError but 404, apt shows our message, exits with 100 and keeps its lists.
constexpr std::string_view refusal_code = "HttpErrorSpxsign";

/// The folder belongs to apt's sandbox user, who must not be able to steer the write.
void create_for_apt(const std::string& path, ByteView bytes) {
  remove_file(path);
  const Descriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_NOFOLLOW | O_CLOEXEC, 0644));
  if (!file) {
    throw system_failure(Reason::unwritable, "create", path);
  }
  write_all(file.get(), bytes, path);
}

std::string refusal_text(const Error& refusal) {
  return concat('(', reason_word(refusal.reason()), "): ", refusal.message().substr(0, longest_cause), "; ",
                refusal.hint());
}

Uri folder_holding(Uri file) {
  file.path.resize(file.path.size() - base_name(file.path).size());
  return file;
}

SuiteAddress suite_of(const Message& request) {
  const std::string suite = request.get("Target-Release");
  return {Uri::parse(request.get("Target-Repo-URI")), suite.empty() ? "/" : suite};
}

class Transport {
public:
  Transport(const Channel& apt, const std::function<Time()>& clock) : apt_(apt), clock_(clock) {}

  void configure(const Message& configuration) {
    fetcher_.emplace(configuration, [this](const std::string& text) { warn(text); });
  }

  void answer(const Message& request) {
    uri_ = request.get("URI");
    const std::optional<Error> refusal = attempt([&] { route(request); });
    if (!refusal) {
      return;
    }
    suites_[request.get("Target-Base-URI")].refusal = refusal;
    const std::string line = "spxsign refused it " + refusal_text(*refusal);
    // Of a list of mirrors, apt shows only how the first one failed, and nothing if a later one works.
    if (request.get("Target-Repo-URI").starts_with("mirror")) {
      warn(line);
    }
    reply(Code::failure, {{"FailReason", std::string(refusal_code)}, {"Message", printable(line)}});
  }

private:
  /// What became of the latest request for a suite's release.
  struct SuiteState {
    std::optional<Error> refusal;
    std::optional<Fetched> fault;
    /// Where apt asked for it, and the folder on another site that a redirect led to.
    Uri folder;
    std::optional<Uri> mirror;
  };

  void reply(Code code, std::vector<std::pair<std::string, std::string>> fields) const {
    fields.emplace(fields.begin(), "URI", uri_);
    apt_.send({code, std::move(fields)});
  }

  /// With a URI, apt would print that before the text, password and all.
  void warn(const std::string& text) const {
    apt_.send({Code::warning,
               {{"Message",
                 printable(concat(Uri::parse(uri_).shown(), ": ", text.substr(0, 2 * longest_cause)))}}});
  }

  void route(const Message& request) {
    const Uri uri = Uri::parse(uri_);
    const std::string name = base_name(uri.path);
    const bool is_metadata = request.get("Target-Type") == "index";
    SuiteState& suite = suites_[request.get("Target-Base-URI")];
    if (!request.get("Expected-SHA256").empty() || !request.get("Expected-SHA512").empty() ||
        (is_metadata && name == "Release.gpg")) {
      send_back(uri, suite);
    } else if (is_metadata && (name == "InRelease" || name == "Release") && fetcher_) {
      if (only_reports(request)) {
        report_on_release(request, uri, suite);
      } else {
        serve_release(request, uri, check_release(request, uri), suite);
      }
    } else if (fetcher_ && only_reports(request)) {
      send_back(uri, {});
    } else if (suite.refusal) {
      // With trusted=yes apt passes over a failed release in silence, and shows only this failure.
      throw Error(*suite.refusal);
    } else if (suite.fault) {
      hand_on(*suite.fault);
    } else {
      throw Error(Reason::no_signature, "no accepted release gives a SHA-256 or SHA-512 for this file",
                  "see what became of the source's InRelease and Release");
    }
  }

  /// apt never saw the release's redirect, so it is we who keep it on that mirror.
  void send_back(const Uri& uri, const SuiteState& suite) const {
    // apt's file method would leave a link to a file that the mirror can change after it was hashed.
    const std::string plain = concat(uri.is_local() ? "copy" : uri.scheme, uri_.substr(uri_.find(':')));
    if (suite.mirror && uri.text().starts_with(suite.folder.text())) {
      const Uri on_mirror = *suite.mirror / uri.path.substr(suite.folder.path.size());
      reply(Code::redirect, {{"New-URI", on_mirror.text()}, {"Alternate-URIs", plain}});
    } else {
      reply(Code::redirect, {{"New-URI", plain}});
    }
  }

  [[nodiscard]] bool only_reports(const Message& request) const {
    const Enrolments enrolments(fetcher_->config());
    return request.get("Target-Repo-URI").empty() ? enrolments.only_reports(Uri::parse(uri_))
                                                  : enrolments.only_reports(suite_of(request));
  }

  /// Throws to refuse.
  ReleaseAnswer check_release(const Message& request, const Uri& uri) {
    const std::uint64_t limit = parse_number(request.get("Maximum-Size")).value_or(release_size_limit);
    const ReleaseRequest wanted{
        .address = suite_of(request),
        .folder = folder_holding(uri),
        .name = base_name(uri.path),
        .scratch = directory_of(request.get("Filename")),
        .size_limit = static_cast<std::size_t>(std::min<std::uint64_t>(limit, release_size_limit))};
    const Time now = clock_();
    const auto warn_apt = [this](const std::string& text) { warn(text); };
    return with_outcome_recorded(fetcher_->config(), wanted, now, warn_apt, [&] {
      Survey(fetcher_->config()).require_no_plain_snapshot(wanted.address);
      return ReleaseUpdate(*fetcher_, keyring_changes_, wanted, warn_apt, now).run();
    });
  }

  /// A release that does not pass, for whatever cause, is left to apt, which then does as it would without
  /// us.
  void report_on_release(const Message& request, const Uri& uri, SuiteState& state) {
    ReleaseAnswer answer;
    if (const std::optional<Error> refusal = attempt([&] { answer = check_release(request, uri); })) {
      warn("spxsign would have refused it " + refusal_text(*refusal));
    }
    if (answer.verified || (answer.file.failure && answer.file.name == base_name(uri.path))) {
      serve_release(request, uri, answer, state);
    } else {
      state = {};
      send_back(uri, state);
    }
  }

  void serve_release(const Message& request, const Uri& uri, const ReleaseAnswer& answer, SuiteState& state) {
    const std::string destination = request.get("Filename");
    if (!answer.file.failure) {
      state = {.folder = folder_holding(uri), .mirror = answer.mirror};
    } else if (!answer.file.is_absent()) {
      state = {.fault = answer.file};
    }
    if ((answer.lag && !answer.verified) || answer.is_stored) {
      remove_file(destination);
      reply(Code::done, {{"Filename", destination}, {"IMS-Hit", "true"}});
    } else if (answer.file.failure) {
      hand_on(answer.file);
    } else {
      deliver(destination, answer.file.bytes);
    }
  }

  /// From the failure's fields apt decides whether to try again, to try Release, or to give up.
  void hand_on(const Fetched& file) const {
    const Message& failure = file.failure.value();
    const std::string text = file.is_absent() ? failure.get("Message") : file.fault().cause();
    // The failure of a signature or a keyring gets here only if it may pass.
    const bool is_ours = file.name != "InRelease" && file.name != "Release";
    reply(Code::failure,
          {{"Message", printable(text.substr(0, longest_cause))},
           {"FailReason", printable(failure.get("FailReason"))},
           {"Transient-Failure", is_ours ? "true" : printable(failure.get("Transient-Failure"))},
           {"Retry-After", printable(failure.get("Retry-After"))}});
  }

  /// From the digest apt sees that a release is the one that it has.
  void deliver(const std::string& destination, ByteView file) const {
    create_for_apt(destination, file);
    const std::string size = concat(file.size());
    reply(Code::start, {{"Size", size}});
    reply(Code::done, {{"Filename", destination},
                       {"Size", size},
                       {"SHA256-Hash", to_hex(Sha256::of(file))},
                       {"Checksum-FileSize-Hash", size}});
  }

  const Channel& apt_;
  const std::function<Time()>& clock_;
  std::optional<Fetcher> fetcher_;
  KeyringChanges keyring_changes_;
  /// Of the request in hand, exactly as apt spelled it.
  std::string uri_;
  /// By the URI of the suite's folder.
  std::map<std::string, SuiteState> suites_;
};

} // namespace

void serve_transport(Channel& apt, bool local, const std::function<Time()>& clock) {
  apt.send({Code::capabilities,
            {{"Version", "1.0"},
             {"Single-Instance", local ? "true" : "false"},
             {"Pipeline", "true"},
             {"Send-Config", "true"},
             {"Send-URI-Encoded", "true"}}});
  Transport transport(apt, clock);
  while (const std::optional<Message> message = apt.receive()) {
    if (message->code == Code::configuration) {
      transport.configure(*message);
    } else if (message->code == Code::acquire) {
      transport.answer(*message);
    }
  }
}

} // namespace spxsign::apt
