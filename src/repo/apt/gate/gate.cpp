// apt does not say which source a package came from, and the gate does not guess. It looks for something that
// vouches for the very bytes that dpkg will get, and refuses the package if it finds nothing.
#include "repo/apt/gate/gate.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/format/statement/signature_file.hpp"
#include "repo/apt/gate/local_package.hpp"
#include "repo/apt/gate/offers.hpp"
#include "repo/apt/state/integration.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/path.hpp"

#include <algorithm>

namespace spxsign::apt {
namespace {

bool has_listed_contents(const std::string& path, const Listing& listed) {
  return !failure_among({Reason::altered}, [&] { check_listed(InputFile::regular(path), listed); });
}

class Gate {
public:
  Gate(const HookInput& input, const Survey& survey, std::vector<SurveyedSuite> suites, Time now)
      : config_(input.config), now_(now), suites_(std::move(suites)),
        offers_(survey, suites_, input.arrivals) {}

  Verdict verdict_on(const Arrival& arrival) {
    Verdict verdict;
    if (const std::optional<Error> refusal = attempt([&] { verdict.ground = judge(arrival); })) {
      verdict.objection = refusal->about(arrival.path);
    }
    return verdict;
  }

  std::vector<SuiteAddress> reporters_of(const Arrival& arrival) {
    std::vector<SuiteAddress> reporters;
    for (const IndexEntry& entry : offers_.others(arrival)) {
      if (entry.suite->report_only) {
        reporters.push_back(entry.suite->address);
      }
    }
    return reporters;
  }

private:
  /// Throws to refuse.
  Ground judge(const Arrival& arrival) {
    paths_.require_whole_path(arrival.path);
    const std::uint64_t size = InputFile::regular(arrival.path).size().value();
    const bool local = is_local(arrival);
    if (local && exists(concat(arrival.path, signature_suffix))) {
      verify_local_package(config_, arrival.path, now_);
      return Ground::signature;
    }
    if (const std::vector<IndexEntry>& entries = offers_.enrolled(arrival); !entries.empty()) {
      const auto vouches = [&](const IndexEntry& entry) {
        return has_listed_contents(arrival.path, entry.file);
      };
      if (std::ranges::any_of(entries, vouches)) {
        return Ground::enrolled_source;
      }
      throw Error(
          Reason::altered,
          concat("is not the ", arrival.title(), " that ", entries[0].suite->address.title(), " signed"),
          local ? "give a package that you built a version of its own, or sign it"
                : "run apt-get clean, then try again");
    }
    const Ground ground = std::ranges::none_of(suites_, &SurveyedSuite::enrolled) ? Ground::nothing_enrolled
                          : local                                                 ? Ground::local_file
                          : is_from_other_source(arrival, size)                   ? Ground::other_source
                                                                                  : throw unplaced(arrival);
    if (requires_all(config_)) {
      throw Error(Reason::no_signature,
                  concat("no enrolled source offers ", arrival.title(), ", and it has no signature"),
                  "enrol its source, or allow it once with -o Spxsign::Require-All=false");
    }
    return ground;
  }

  /// Whether it is the administrator's own choice, or lies where no enrolled source can have put it.
  [[nodiscard]] bool is_local(const Arrival& arrival) const {
    const auto may_hold_it = [&](const SurveyedSuite& suite) {
      // apt leaves the packages of a plain file: source where they are, and a mirror list may name any place.
      const Uri& repository = suite.address.repository;
      return suite.enrolled && !suite.around_transport.empty() &&
             (repository.is_mirror_list() ||
              Uri{.path = quote(arrival.path)}.identity().starts_with(repository.identity()));
    };
    return (!is_downloaded(arrival) && std::ranges::none_of(suites_, may_hold_it)) ||
           is_named_by_user(arrival);
  }

  /// A file whose name apt's own messages cannot carry stays in partial/, and is installed from there.
  [[nodiscard]] bool is_downloaded(const Arrival& arrival) const {
    const std::string archives = config_.path("Dir::Cache::archives") + '/';
    const std::string folder = directory_of(arrival.path);
    return is_same_file(folder, archives) || is_same_file(folder, archives + "partial");
  }

  [[nodiscard]] bool is_named_by_user(const Arrival& arrival) const {
    const std::string command = config_.get("CommandLine::AsString");
    return std::ranges::any_of(split(command), [&](std::string_view word) {
      return (word.starts_with('/') || word.starts_with('.')) &&
             is_same_file(std::string(word), arrival.path);
    });
  }

  /// apt can be told to take an index that has no strong digest. Its size is enough to tell where a package
  /// came from only while no enrolled suite could be offering the same.
  bool is_from_other_source(const Arrival& arrival, std::uint64_t size) {
    return std::ranges::any_of(offers_.others(arrival), [&](const IndexEntry& entry) {
      return entry.file.has_digest() ? has_listed_contents(arrival.path, entry.file)
                                     : entry.file.size == size && offers_.doubts().empty();
    });
  }

  [[nodiscard]] Error unplaced(const Arrival& arrival) const {
    if (offers_.doubts().empty()) {
      return {Reason::no_signature, concat("is not the ", arrival.title(), " of any of apt's sources"),
              "run apt-get clean and apt-get update, then try again"};
    }
    const auto& [suite, why] = offers_.doubts().front();
    return {why.reason(), concat("may come from ", suite->address.title(), ": ", why.message()), why.hint()};
  }

  const Config& config_;
  Time now_;
  std::vector<SurveyedSuite> suites_;
  Offers offers_;
  PathCheck paths_;
};

std::vector<SurveyedSuite> without_reporting(std::vector<SurveyedSuite> suites) {
  for (SurveyedSuite& suite : suites) {
    suite.enrolled = suite.enrolled && !suite.report_only;
  }
  return suites;
}

} // namespace

std::string_view describe(Ground ground) {
  constexpr std::array<std::string_view, 5> texts{"its signature holds", "an enrolled source signed it",
                                                  "a source that is not enrolled lists it",
                                                  "it is a local file", "no source is enrolled"};
  return texts.at(static_cast<std::size_t>(ground));
}

std::vector<Verdict> judge_arrivals(const HookInput& input, Time now) {
  std::vector<Verdict> verdicts;
  if (input.arrivals.empty()) {
    return verdicts;
  }
  require_no_chroot(input.config);
  const Survey survey(input.config);
  const std::vector<SurveyedSuite> suites = survey.suites();
  Gate enforcing(input, survey, suites, now);
  // A package that is refused is judged a second time, as if the report-only sources were not enrolled.
  std::optional<Gate> lenient;
  for (const Arrival& arrival : input.arrivals) {
    Verdict& verdict = verdicts.emplace_back(enforcing.verdict_on(arrival));
    if (verdict.ground || std::ranges::none_of(suites, &SurveyedSuite::report_only)) {
      continue;
    }
    if (!lenient) {
      lenient.emplace(input, survey, without_reporting(suites), now);
    }
    const Verdict second = lenient->verdict_on(arrival);
    verdict =
        second.ground ? Verdict{second.ground, verdict.objection, lenient->reporters_of(arrival)} : second;
  }
  return verdicts;
}

} // namespace spxsign::apt
