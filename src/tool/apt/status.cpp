// apt status and apt policy.
#include "core/base/text.hpp"
#include "repo/apt/state/integration.hpp"
#include "repo/apt/state/survey.hpp"
#include "tool/apt/commands.hpp"
#include "tool/cli/invocation.hpp"

#include <algorithm>

namespace spxsign {
namespace policy_option {
constexpr Option require_all{"--require-all", "",
                             "Refuse packages that neither an enrolled source nor a signature covers"};
constexpr Option no_require_all{"--no-require-all", "", "Let such packages pass (the default)"};
} // namespace policy_option

namespace {

void require_no_bypass(const apt::Config& config, const apt::ConfiguredSuite& suite) {
  if (!suite.around_transport.empty()) {
    throw Error(Reason::no_signature,
                "is enrolled, but its URI lacks spx+ at " + join(suite.around_transport, ", "),
                "run 'spxsign apt enable' for it again, or remove that entry");
  }
  if (!apt::is_integrated(config)) {
    throw Error(Reason::no_signature, "is enrolled, but apt is not set up to run the transport and the gate",
                "run 'spxsign apt enable' for it again");
  }
}

void show_suite(Console& console, const apt::Config& config, const apt::Survey& survey,
                const apt::ConfiguredSuite& suite) {
  const std::string title = suite.address.title();
  const std::optional<apt::Enrolment> enrolment = survey.enrolments().find(suite.address);
  const auto term = [&](std::string apt::Enrolment::* field) {
    return enrolment && !((*enrolment).*field).empty() ? std::optional((*enrolment).*field) : std::nullopt;
  };
  std::optional<Release> release;
  const auto details = [&](std::string_view state) {
    return Json()
        .set("uri", (suite.address.repository / "").shown())
        .set("suite", suite.address.suite)
        .set("state", state)
        .set("trust", term(&apt::Enrolment::trust))
        .set("keyring", term(&apt::Enrolment::keyring))
        .set("origin", term(&apt::Enrolment::origin))
        .set("enrolment", term(&apt::Enrolment::file))
        .set("date", release ? std::optional(release->date) : std::nullopt);
  };
  if (!survey.is_enrolled(suite)) {
    console.succeed(title, title + ": not protected", details("unprotected"));
    return;
  }
  const std::optional<Error> fault = attempt([&] {
    require_no_bypass(config, suite);
    release = survey.accepted_release(suite);
  });
  if (fault) {
    console.fail(Error(fault->reason(), fault->message(), fault->hint()), title, details("broken"));
    return;
  }
  console.succeed(
      title,
      concat(title, ": protected by ", enrolment->trust, enrolment->keyring, "; ",
             release ? "release of " + format_time(release->date) : "no lists yet, so run apt-get update"),
      details(release ? "protected" : "pending"));
}

void run_status(Invocation& call) {
  const apt::Config config = apt::Config::current();
  const apt::Survey survey(config);
  const std::vector<apt::ConfiguredSuite> suites = apt::configured_suites(apt::read_source_files(config));
  for (const apt::ConfiguredSuite& suite : suites) {
    show_suite(call.console(), config, survey, suite);
  }
  for (const Error& error : survey.enrolments().unreadable_files()) {
    call.console().fail(error);
  }
  for (const apt::Enrolment& enrolment : survey.enrolments().all()) {
    if (enrolment.enabled &&
        std::ranges::none_of(suites, [&](const auto& suite) { return enrolment.covers(suite.address); })) {
      call.console().warn(
          concat(enrolment.file, ": enrols ", enrolment.repository.shown(), ", but apt has no such source"));
    }
  }
  if (suites.empty()) {
    call.console().line("apt has no sources");
  }
}

void run_policy(Invocation& call) {
  using namespace policy_option;
  call.at_most_one_of({require_all, no_require_all});
  const apt::Config config = apt::Config::current();
  bool strict = apt::requires_all(config);
  if (call.has(require_all)) {
    apt::integrate(config);
  }
  if (call.has(require_all) || call.has(no_require_all)) {
    strict = call.has(require_all);
    apt::set_require_all(config, strict);
  }
  call.console().succeed(
      "",
      strict ? "every package needs an enrolled source or a signature"
             : "packages pass unchecked if they have neither an enrolled source nor a signature",
      Json().set("require_all", strict));
}

} // namespace

Command apt_status_command() {
  return {"apt status", "", "Show which of apt's sources are protected", {}, run_status};
}

Command apt_policy_command() {
  using namespace policy_option;
  return {"apt policy",
          "",
          "Show or set what happens to packages from elsewhere",
          {require_all, no_require_all},
          run_policy};
}

} // namespace spxsign
