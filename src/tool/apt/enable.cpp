// apt enable and apt disable.
#include "core/base/text.hpp"
#include "repo/apt/admin/administration.hpp"
#include "tool/apt/commands.hpp"
#include "tool/cli/invocation.hpp"

namespace spxsign {
namespace enrol_option {
constexpr Option trust{"--trust", "NAME", "The trust entry that must sign its releases"};
constexpr Option origin{"--origin", "TEXT", "The Origin that its releases must have"};
constexpr Option expect{"--expect", "FIELD=VALUE",
                        "Another field that its releases must have, such as Label=Pro", repeatable};
constexpr Option suite{"--suite", "SUITE",
                       "Enrol this suite alone; for a flat repository, the Suite it must have", repeatable};
constexpr Option signatures{"--signatures", "URI", "Fetch the signatures from there"};
constexpr Option grace{"--grace", "TIME", "Keep the old lists this long while a signature or a mirror lags"};
constexpr Option report_only{"--report-only", "", "Check and record, but refuse nothing"};
constexpr Option no_edit{"--no-edit", "", "Leave apt's sources as they are"};
constexpr Option all{"--all", "", "Every enrolled repository"};
} // namespace enrol_option

namespace {

/// What would be a faulty file elsewhere is a mistake in the command line here.
template <class Work> auto from_command_line(Work&& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw error.reason() == Reason::malformed ? usage_error(error.cause()) : error;
  }
}

std::vector<Expectation> wanted_fields(const Invocation& call) {
  std::vector<Expectation> fields;
  for (const std::string& text : call.values(enrol_option::expect)) {
    const std::optional<Expectation> field = Expectation::parse(text);
    fields.push_back(
        field ? *field : throw usage_error(concat('"', text, "\" is not FIELD=VALUE, such as Label=Pro")));
  }
  return fields;
}

apt::Enrolment wanted_enrolment(const Invocation& call) {
  const std::string signatures = call.value(enrol_option::signatures).value_or("");
  apt::Enrolment wanted{.repository = apt::Uri::parse(call.operands()[0]),
                        .suites = call.values(enrol_option::suite),
                        .origin = call.required(enrol_option::origin),
                        .trust = call.required(enrol_option::trust),
                        .expectations = wanted_fields(call),
                        .signatures =
                            signatures.empty() ? std::nullopt : std::optional(apt::Uri::parse(signatures)),
                        .grace = std::max<Seconds>(call.span(enrol_option::grace).value_or(0), 0),
                        .enforce = !call.has(enrol_option::report_only)};
  wanted.validate();
  return wanted;
}

void show_report(Console& console, const std::string& subject, std::string_view outcome,
                 const apt::EnrolmentReport& report) {
  console.succeed(subject, concat(subject, subject.empty() ? "" : ": ", outcome),
                  Json().set("changed", report.changed).set("steps", report.steps));
  for (const std::string& step : report.steps) {
    console.line("  " + step);
  }
  for (const std::string& warning : report.warnings) {
    console.warn(warning);
  }
}

void run_enable(Invocation& call) {
  const apt::Enrolment wanted = from_command_line([&] { return wanted_enrolment(call); });
  const apt::OpenTerms open{!call.has(enrol_option::signatures), !call.has(enrol_option::grace)};
  const apt::EnrolmentReport report =
      apt::enable(apt::Config::current(), wanted, open, !call.has(enrol_option::no_edit));
  show_report(call.console(), wanted.repository.shown(),
              report.changed ? "enrolled; run apt-get update next" : "enrolled already", report);
}

void run_disable(Invocation& call) {
  if (call.has(enrol_option::all) != call.operands().empty()) {
    throw usage_error("give either a URI or --all");
  }
  std::optional<apt::Uri> repository;
  if (!call.operands().empty()) {
    repository = from_command_line([&] { return apt::Uri::parse(call.operands()[0]); });
  }
  show_report(call.console(), repository ? repository->shown() : "",
              repository ? "not enrolled" : "no repository is enrolled now",
              apt::disable(apt::Config::current(), repository));
}

} // namespace

Command apt_enable_command() {
  using namespace enrol_option;
  return {"apt enable",
          "URI",
          "Make apt insist on a signature for a repository",
          {trust, origin, expect, suite, signatures, grace, report_only, no_edit},
          run_enable};
}

Command apt_disable_command() {
  return {
      "apt disable", "[URI]", "Go back to OpenPGP alone for a repository", {enrol_option::all}, run_disable};
}

} // namespace spxsign
