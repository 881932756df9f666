#include "repo/apt/method/outcome_record.hpp"

#include "repo/apt/state/outcomes.hpp"
#include "repo/os/file/path.hpp"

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
  const auto note = [&](TrustStore& store) {
    const Outcomes outcomes(store, request.address);
    if (refusal) {
      outcomes.note_setback(SetbackKind::refusal, refusal->reason(),
                            refusal->message().substr(0, longest_cause), now);
    } else if (answer.verified) {
      outcomes.note_success(*answer.verified, now);
    } else if (answer.keep_old) {
      outcomes.end_setbacks();
    } else if (!apt_tries_release_next(file)) {
      outcomes.note_setback(file.failed_for_now() ? SetbackKind::outage : SetbackKind::refusal,
                            Reason::unreadable, file.describe_failure().substr(0, longest_cause), now);
    }
  };
  // A lost store is not made anew here, since its loss is what a status should tell.
  if (const std::optional<Error> failure = attempt([&] {
        if (exists(config.store_path())) {
          TrustStore::modify(config.store_path(), note);
        }
      })) {
    warn("spxsign could not record how this update ended, so its status is out of date: " +
         failure->message());
  }
  return refusal ? throw Error(*refusal) : std::move(answer);
}

} // namespace spxsign::apt
