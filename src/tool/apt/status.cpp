// apt status and apt policy.
#include "core/base/text.hpp"
#include "repo/apt/state/integration.hpp"
#include "tool/apt/commands.hpp"
#include "tool/apt/source_details.hpp"
#include "tool/cli/invocation.hpp"

#include <algorithm>

namespace spxsign {
namespace policy_option {
constexpr Option require_all{"--require-all", "",
                             "Refuse packages that neither an enrolled source nor a signature covers"};
constexpr Option no_require_all{"--no-require-all", "", "Let such packages pass (the default)"};
} // namespace policy_option

namespace {

void show_source(Console& console, const apt::SourceHealth& source) {
  const std::string title = source.address.title();
  const Json details = source_details(source);
  if (source.state == apt::SourceState::unprotected) {
    console.succeed(title, title + ": not protected", details);
    return;
  }
  if (source.fault) {
    console.fail(*source.fault, title, details);
    console.line(concat(title, source.state == apt::SourceState::held ? ": held back" : ": broken"));
  } else {
    console.succeed(title,
                    concat(title, ": protected by ", source.enrolment->trust, source.enrolment->keyring, "; ",
                           source.release ? "release of " + format_time(source.release->date)
                                          : "no lists yet, so run apt-get update"),
                    details);
  }
  if (const std::optional<apt::Success>& success = source.last_success) {
    console.field("Updated", format_time(success->time));
    console.field("Signed", format_time(success->signed_at));
    console.field("Expires", success->expires ? format_time(*success->expires) : "never");
  }
  if (source.uses_certificates) {
    console.field("OpenPGP", "the certificates in its keyring");
  } else if (source.certificates) {
    console.warn(
        concat(title, " does not use the OpenPGP certificates in its keyring, so a change of that key ",
               "will stop it; run 'spxsign apt enable' again, or set Signed-By to ", *source.certificates));
  }
  if (source.grace_deadline) {
    console.field("Grace ends", format_time(*source.grace_deadline));
  }
  for (const auto& [name, setback] :
       {std::pair("Refused", source.last_refusal), {"Outage", source.last_outage}}) {
    if (setback) {
      console.field(name, concat(format_time(setback->time), " (", setback->reason, "): ", setback->cause));
    }
  }
}

void run_status(Invocation& call) {
  const apt::Config config = apt::Config::current();
  const apt::Survey survey(config);
  const std::vector<apt::SourceHealth> sources = apt::examine_sources(config, survey, call.now());
  for (const apt::SourceHealth& source : sources) {
    show_source(call.console(), source);
  }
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
  return {
      "apt status", "", "Show which of apt's sources are protected, and which are held back", {}, run_status};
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
