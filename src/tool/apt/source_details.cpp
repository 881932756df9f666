#include "tool/apt/source_details.hpp"

#include "core/base/text.hpp"

namespace spxsign {
namespace {

std::optional<Json> setback_details(const std::optional<apt::Setback>& setback) {
  if (!setback) {
    return std::nullopt;
  }
  return Json()
      .set("time", setback->time)
      .set("since", setback->since)
      .set("reason", setback->reason)
      .set("cause", setback->cause)
      .set("current", setback->stands);
}

} // namespace

Json source_details(const apt::SourceHealth& source) {
  const auto term = [&](std::string apt::Enrolment::* field) {
    const std::optional<apt::Enrolment>& enrolment = source.enrolment;
    return enrolment && !((*enrolment).*field).empty() ? std::optional((*enrolment).*field) : std::nullopt;
  };
  const std::optional<apt::Success>& success = source.last_success;
  return Json()
      .set("uri", (source.address.repository / "").shown())
      .set("suite", source.address.suite)
      .set("state", state_word(source.state))
      .set("trust", term(&apt::Enrolment::trust))
      .set("keyring", term(&apt::Enrolment::keyring))
      .set("origin", term(&apt::Enrolment::origin))
      .set("enrolment", term(&apt::Enrolment::file))
      .set("date", source.release ? std::optional(source.release->date) : std::nullopt)
      .set("last_success", success ? std::optional(success->time) : std::nullopt)
      .set("signed", success ? std::optional(success->signed_at) : std::nullopt)
      .set("expires", success ? success->expires : std::nullopt)
      .set("grace_deadline", source.grace_deadline)
      .set("certificates", source.certificates)
      .set("uses_certificates", source.uses_certificates)
      .set("last_refusal", setback_details(source.last_refusal))
      .set("last_outage", setback_details(source.last_outage))
      .set("last_lag", setback_details(source.last_lag))
      .set("last_package", setback_details(source.last_package))
      .set("would_refuse",
           source.would_refuse ? std::optional(source.would_refuse->message()) : std::nullopt);
}

void warn_about_source(Console& console, const apt::SourceHealth& source) {
  const std::string title = source.address.title();
  if (source.would_refuse) {
    console.warn(concat(title, ": is not ready to be enforced: ", source.would_refuse->message()));
  } else if (!source.fault && source.last_lag && source.last_lag->stands) {
    console.warn(concat(title, ": the mirror or its signature has been behind since ",
                        format_time(source.last_lag->since), ": ", source.last_lag->cause));
  }
}

} // namespace spxsign
