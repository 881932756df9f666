#include "repo/apt/state/survey.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "repo/apt/model/snapshot.hpp"
#include "repo/apt/state/authority.hpp"
#include "repo/os/file/path.hpp"
#include "repo/os/process/unprivileged.hpp"

#include <algorithm>

namespace spxsign::apt {
namespace {

/// A line for each package of one installation, at the most.
constexpr std::size_t survey_answer_limit = 64 * mib;

Listing listing_of_index(const Release& release, const SuiteAddress& address, const std::string& path) {
  const std::string name = base_name(uncompressed_name(path)).substr(address.list_prefix().size());
  for (Listing& file : release.files()) {
    if (list_name_of(file.path) == name) {
      return std::move(file);
    }
  }
  throw Error(Reason::altered, "its release does not list this index", "").about(path);
}

} // namespace

std::vector<SurveyedSuite> Survey::suites() const {
  std::vector<SurveyedSuite> all;
  for (const ConfiguredSuite& suite : configured_suites(read_source_files(config_))) {
    all.push_back({suite, !suite.through_transport.empty() || enrolments_.find(suite.address)});
    all.back().report_only = enrolments_.only_reports(suite.address);
    if (std::optional<SurveyedSuite> stand_in = snapshot(all.back())) {
      all.push_back(std::move(*stand_in));
    }
  }
  return all;
}

std::optional<SurveyedSuite> Survey::snapshot(const SurveyedSuite& suite) const {
  if (wanted_snapshot(config_, suite).empty()) {
    return std::nullopt;
  }
  const std::string release_file = lists_.release_file(suite.address);
  const std::string uri = concerning(lists_.release_path(suite.address), [&] {
    return run_unprivileged(config_.sandbox_user(), survey_answer_limit,
                            [&] { return snapshot_uri(config_, suite, release_file); });
  });
  if (uri.empty()) {
    return std::nullopt;
  }
  SurveyedSuite stand_in{{{Uri::parse(uri), suite.address.suite}, suite.components}};
  const bool prefixed = stand_in.address.repository.prefixed;
  (prefixed ? stand_in.through_transport : stand_in.around_transport) = {"apt's snapshot server"};
  const bool enrolled_itself = prefixed || enrolments_.find(stand_in.address);
  stand_in.enrolled = suite.enrolled || enrolled_itself;
  stand_in.report_only = stand_in.enrolled && (!suite.enrolled || suite.report_only) &&
                         (!enrolled_itself || enrolments_.only_reports(stand_in.address));
  stand_in.snapshot_of = suite.address;
  return stand_in;
}

void Survey::require_no_plain_snapshot(const SuiteAddress& address) const {
  for (const ConfiguredSuite& suite : configured_suites(read_source_files(config_))) {
    if (const auto stand_in =
            suite.address.list_prefix() == address.list_prefix() ? snapshot({suite, true}) : std::nullopt) {
      require_verifiable(*stand_in);
    }
  }
}

void require_verifiable(const SurveyedSuite& suite) {
  if (suite.enrolled && suite.snapshot_of && suite.through_transport.empty()) {
    throw Error(Reason::no_signature,
                concat("apt takes a snapshot of ", suite.snapshot_of->title(), " from ",
                       suite.address.repository.shown(), ", where nothing checks its signature"),
                "give that source the option snapshot=no, or see SNAPSHOTS in spxsign-apt(8)");
  }
}

std::string Survey::with_release(const SurveyedSuite& suite,
                                 const std::function<std::string(const Release&)>& work,
                                 const std::function<void()>& open_files) const {
  require_verifiable(suite);
  const Enrolment enrolment = enrolments_.require(suite.address);
  const std::string file = lists_.release_file(suite.address);
  std::optional<TrustStore> store;
  std::optional<Authority> authority;
  return run_unprivileged(
      config_.sandbox_user(), survey_answer_limit, [&] { return work(authority->stored_release(file)); },
      [&] {
        authority.emplace(config_, enrolment, suite.address,
                          store.emplace(TrustStore::read(config_.store_path())));
        if (open_files) {
          open_files();
        }
      });
}

std::optional<ReleaseMark> Survey::accepted_release(const SurveyedSuite& suite) const {
  if (lists_.release_path(suite.address).empty() && lists_.package_indexes(suite).empty()) {
    return std::nullopt;
  }
  const std::string answer = with_release(suite, [](const Release& release) {
    return concat(format_time(release.date.value()), ' ', to_hex(release.digest));
  });
  std::string_view words = answer;
  const Time date = parse_time(take_until(words, ' ')).value();
  return ReleaseMark{date, parse_hex<Sha256Digest>(words).value()};
}

std::string Survey::scan_index(const SurveyedSuite& suite, const std::string& path,
                               const std::function<std::string(const Stanza&)>& extract) const {
  std::optional<InputFile> index;
  const auto open_index = [&] { index = InputFile::regular(path); };
  const auto scan = [&](const Listing* contents) {
    std::string found;
    read_index(*index, contents, [&](const Stanza& stanza) { found += extract(stanza); });
    return found;
  };
  if (!suite.enrolled) {
    return run_unprivileged(
        config_.sandbox_user(), survey_answer_limit, [&] { return scan(nullptr); }, open_index);
  }
  const auto scan_listed = [&](const Release& release) {
    std::string found;
    const std::optional<Error> fault = input_failure_of([&] {
      const Listing contents = listing_of_index(release, suite.address, path);
      found = scan(&contents);
    });
    if (fault) {
      // apt checked this file when it fetched it, so it has been changed on this machine since.
      throw Error(Reason::no_signature, fault->message(), "remove that file and run apt-get update");
    }
    return found;
  };
  return with_release(suite, scan_listed, open_index);
}

} // namespace spxsign::apt
