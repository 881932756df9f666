#include "repo/apt/method/outcome_record.hpp"

namespace spxsign::apt {
namespace {

/// As in pkgAcqMetaClearSig::Failed, in apt's acquire-item.cc.
bool apt_tries_release_next(const Fetched& file) {
  const std::string reason = file.failure->get("FailReason");
  return file.name == "InRelease" && !file.failed_for_now() &&
         (reason == "HttpError404" || !reason.starts_with("HttpError"));
}

} // namespace

ReleaseAnswer with_outcome_recorded(const Config& config, const ReleaseRequest& request, Time now,
                                    const ReleaseUpdate::Warn& warn,
                                    const std::function<ReleaseAnswer()>& update) {
  ReleaseAnswer answer;
  const std::optional<Error> refusal = attempt([&] { answer = update(); });
  const Fetched& file = answer.file;
  const auto note = [&](const Outcomes& outcomes) {
    if (answer.verified) {
      outcomes.note_success(*answer.verified, now, answer.lag.has_value());
    }
    if (refusal) {
      outcomes.note_setback(SetbackKind::refusal, refusal->reason(), refusal->message(), now);
    } else if (answer.lag) {
      outcomes.note_setback(SetbackKind::lag, answer.lag->reason(), answer.lag->message(), now);
    } else if (!answer.verified && !apt_tries_release_next(file)) {
      outcomes.note_setback(file.failed_for_now() ? SetbackKind::outage : SetbackKind::refusal,
                            Reason::unreadable, file.describe_failure(), now);
    }
  };
  if (const auto warning = record_outcome(config.store_path(), request.address, note)) {
    warn(*warning);
  }
  return refusal ? throw Error(*refusal) : std::move(answer);
}

} // namespace spxsign::apt
