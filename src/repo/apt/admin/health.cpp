#include "repo/apt/admin/health.hpp"

#include "core/base/text.hpp"
#include "repo/apt/admin/certificates.hpp"
#include "repo/apt/state/authority.hpp"
#include "repo/apt/state/certificate_file.hpp"
#include "repo/apt/state/integration.hpp"

namespace spxsign::apt {
namespace {

void require_no_bypass(const Config& config, const SurveyedSuite& suite) {
  require_verifiable(suite);
  if (!suite.around_transport.empty()) {
    throw Error(Reason::no_signature,
                "is enrolled, but its URI lacks spx+ at " + join(suite.around_transport, ", "),
                "run 'spxsign apt enable' for it again, or remove that entry");
  }
  if (!is_integrated(config)) {
    throw Error(Reason::no_signature, "is enrolled, but apt is not set up to run the transport and the gate",
                "run 'spxsign apt enable' for it again");
  }
  require_no_chroot(config);
}

constexpr const char* try_again =
    "run apt-get update; if it stays so, try another mirror or ask the publisher";

std::optional<Error> standing_refusal(const SourceHealth& health, std::string_view verb) {
  const std::optional<Setback>& refusal = health.last_refusal;
  if (!refusal || !refusal->stands) {
    return std::nullopt;
  }
  return Error(Reason::stale,
               concat("its last update, on ", format_time(refusal->time), ", ", verb, " refused (",
                      refusal->reason, "): ", refusal->cause),
               try_again);
}

/// Why the suite does not get what its publisher releases, if it does not.
std::optional<Error> hindrance(const SourceHealth& health, const Authority& authority, Time now) {
  if (std::optional<Error> refusal = standing_refusal(health, "was")) {
    return refusal;
  }
  if (const std::vector<ReleaseMark> floors = authority.floors();
      !floors.empty() && (!health.release || health.release->digest != floors[0].digest)) {
    return Error(Reason::stale,
                 concat("the release of ", format_time(floors[0].date), " was accepted, but apt has ",
                        health.release ? "kept that of " + format_time(health.release->date) : "no lists"),
                 "run apt-get update, and mend what it complains of, such as a missing index or OpenPGP key");
  }
  if (health.last_success && has_expired(health.last_success->expires, now)) {
    return Error(Reason::expired,
                 "the signature of its release expired on " + format_time(*health.last_success->expires),
                 try_again);
  }
  if (const std::optional<Keyring>& keyring = authority.entry().keyring;
      keyring && health.release && has_expired(keyring->current.expires, now)) {
    return Error(Reason::expired, "its keyring expired on " + format_time(keyring->current.expires),
                 try_again);
  }
  if (const TrustEntry& entry = authority.entry(); has_expired(entry.scope.expires, now)) {
    return Error(Reason::expired,
                 concat("trust in ", entry.name, " expired on ", format_time(*entry.scope.expires)),
                 "renew it with 'spxsign trust add --expires'");
  }
  if (has_expired(health.grace_deadline, now)) {
    return Error(Reason::stale,
                 concat("the mirror or its signature is behind, and the grace period ended on ",
                        format_time(*health.grace_deadline)),
                 try_again);
  }
  if (const std::optional<Setback>& outage = health.last_outage;
      outage && outage->stands && outage->time - outage->since >= longest_outage) {
    return Error(Reason::stale,
                 concat("no update has got through since ", format_time(outage->since), ": ", outage->cause),
                 try_again);
  }
  return std::nullopt;
}

/// Fills in `health` as far as it gets, and throws if the suite is broken.
void examine_enrolled(const Config& config, const Survey& survey, const SurveyedSuite& suite, Time now,
                      SourceHealth& health) {
  const TrustStore store = TrustStore::read(config.store_path());
  const Outcomes outcomes(store, suite.address);
  health.last_success = outcomes.last_success();
  health.last_refusal = outcomes.last(SetbackKind::refusal);
  health.last_outage = outcomes.last(SetbackKind::outage);
  health.last_lag = outcomes.last(SetbackKind::lag);
  health.last_package = outcomes.last(SetbackKind::package);

  require_no_bypass(config, suite);
  const Enrolment enrolment = survey.enrolments().require(suite.address);
  const Authority authority(config, enrolment, suite.address, store);
  if (const std::optional<Time> since = authority.ledger().lagging_since()) {
    health.grace_deadline = *since + enrolment.grace;
  }
  health.certificates = certificate_file(config, authority.entry());
  health.uses_certificates =
      health.certificates && is_signed_by(read_source_files(config),
                                          suite.snapshot_of.value_or(suite.address), *health.certificates);
  health.release = survey.accepted_release(suite);
  for (const std::string& index : survey.lists().package_indexes(suite)) {
    static_cast<void>(survey.scan_index(suite, index, [](const Stanza&) { return std::string(); }));
  }
  health.fault = hindrance(health, authority, now);
  health.state = health.fault     ? SourceState::held
                 : health.release ? SourceState::healthy
                                  : SourceState::pending;
}

/// Turns the findings about a report-only suite into a forecast. Its lists are whatever apt took, so how the
/// last update would have ended says more than they do.
void make_forecast(SourceHealth& health, Time now) {
  const bool in_grace = health.grace_deadline && !has_expired(health.grace_deadline, now);
  health.would_refuse = standing_refusal(health, "would have been");
  if (!health.would_refuse && !in_grace) {
    health.would_refuse = health.fault;
  }
  health.fault.reset();
  health.state = SourceState::reporting;
}

} // namespace

std::string_view state_word(SourceState state) {
  constexpr std::array<std::string_view, 6> words{"unprotected", "report-only", "pending",
                                                  "protected",   "held",        "broken"};
  return words.at(static_cast<std::size_t>(state));
}

std::vector<SourceHealth> examine_sources(const Config& config, const Survey& survey, Time now) {
  std::vector<SourceHealth> all;
  for (const SurveyedSuite& suite : survey.suites()) {
    SourceHealth health{suite.address, survey.enrolments().find(suite.address)};
    const auto examine = [&] { examine_enrolled(config, survey, suite, now, health); };
    if (const std::optional<Error> fault = suite.enrolled ? attempt(examine) : std::nullopt) {
      health.state = SourceState::broken;
      health.fault = Error(fault->reason(), fault->message(), fault->hint());
    }
    if (suite.report_only) {
      make_forecast(health, now);
    }
    all.push_back(std::move(health));
  }
  return all;
}

} // namespace spxsign::apt
