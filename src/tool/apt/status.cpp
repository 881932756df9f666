// apt status.
#include "core/base/text.hpp"
#include "repo/apt/state/integration.hpp"
#include "tool/apt/commands.hpp"
#include "tool/apt/metrics.hpp"
#include "tool/apt/source_details.hpp"
#include "tool/cli/invocation.hpp"

#include <algorithm>

namespace spxsign {
namespace status_option {
constexpr Option strict{"--strict", "", "Also fail for a source that is not enrolled, or only reports"};
constexpr Option prometheus{"--prometheus", "", "Print metrics in the text format of Prometheus"};
} // namespace status_option

namespace {

void show_state(Console& console, const apt::SourceHealth& source, bool strict) {
  const std::string title = source.address.title();
  const Json details = source_details(source);
  const bool reports = source.state == apt::SourceState::reporting;
  if (reports || source.state == apt::SourceState::unprotected) {
    if (strict) {
      console.fail(Error(Reason::no_signature, reports ? "is enrolled, but not enforced" : "is not enrolled",
                         "run 'spxsign apt enable' for it without --report-only, or remove the source"),
                   title, details);
    } else {
      console.succeed(title, "", details);
    }
    console.line(concat(title, ": not protected", reports ? "; report-only" : ""));
  } else if (source.fault) {
    console.fail(*source.fault, title, details);
    console.line(concat(title, source.state == apt::SourceState::held ? ": held back" : ": broken"));
  } else {
    console.succeed(title,
                    concat(title, ": protected by ", source.enrolment->trust, source.enrolment->keyring, "; ",
                           source.release ? "release of " + format_time(source.release->date)
                                          : "no lists yet, so run apt-get update"),
                    details);
  }
}

void show_history(Console& console, const apt::SourceHealth& source) {
  if (const std::optional<apt::Success>& success = source.last_success) {
    console.field("Updated", format_time(success->time));
    console.field("Signed", format_time(success->signed_at));
    console.field("Expires", success->expires ? format_time(*success->expires) : "never");
  }
  if (source.uses_certificates) {
    console.field("OpenPGP", "the certificates in its keyring");
  } else if (source.certificates) {
    console.warn(concat(source.address.title(),
                        " does not use the OpenPGP certificates in its keyring, so a change of that key ",
                        "will stop it; run 'spxsign apt enable' again, or set Signed-By to ",
                        *source.certificates));
  }
  if (source.grace_deadline) {
    console.field("Grace ends", format_time(*source.grace_deadline));
  }
  for (const auto& [name, setback] :
       {std::pair(source.state == apt::SourceState::reporting ? "Would refuse" : "Refused",
                  source.last_refusal),
        {"Outage", source.last_outage},
        {"Behind", source.last_lag},
        {"Let through", source.last_package}}) {
    if (setback) {
      console.field(name, concat(format_time(setback->time), " (", setback->reason, "): ", setback->cause));
    }
  }
}

void show_dpkg_check(Console& console, const apt::DpkgCheck& check) {
  const Json details = Json().set("type", "dpkg").set("state", check.fault ? "broken" : "protected");
  if (check.fault) {
    console.fail(*check.fault, "dpkg", details);
    console.line("dpkg: broken");
  } else if (check.wanted) {
    console.succeed("dpkg", "dpkg: checks each package itself", details);
  }
}

void run_status(Invocation& call) {
  call.at_most_one_of({status_option::prometheus, global::json});
  if (call.has(status_option::prometheus)) {
    call.console().configure(false, true);
  }
  const apt::Config config = apt::Config::current();
  const apt::Survey survey(config);
  const std::vector<apt::SourceHealth> sources = apt::examine_sources(config, survey, call.now());
  for (const apt::SourceHealth& source : sources) {
    show_state(call.console(), source, call.has(status_option::strict));
    show_history(call.console(), source);
    warn_about_source(call.console(), source);
  }
  const apt::DpkgCheck dpkg = apt::examine_dpkg_check(config);
  show_dpkg_check(call.console(), dpkg);
  for (const Error& error : survey.enrolments().unreadable_files()) {
    call.console().fail(error);
  }
  for (const apt::Enrolment& enrolment : survey.enrolments().all()) {
    if (enrolment.enabled &&
        std::ranges::none_of(sources, [&](const auto& source) { return enrolment.covers(source.address); })) {
      call.console().warn(
          concat(enrolment.file, ": enrols ", enrolment.repository.shown(), ", but apt has no such source"));
    }
  }
  if (apt::has_outdated_hook(config)) {
    call.console().warn(
        "apt runs the gate as version 0.1.0 set it up, which DPkg::Chroot-Directory gets round; "
        "run 'spxsign apt enable' again, or take the package's version of 50spxsign");
  }
  if (sources.empty()) {
    call.console().line("apt has no sources");
  }
  if (call.has(status_option::prometheus)) {
    call.console().print(
        status_metrics(sources, apt::requires_all(config), dpkg, call.console().finish() == 0));
  }
}

} // namespace

Command apt_status_command() {
  return {"apt status",
          "",
          "Show which of apt's sources are protected, and which are held back",
          {status_option::strict, status_option::prometheus},
          run_status};
}

} // namespace spxsign
