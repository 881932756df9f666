#include "repo/apt/state/authority.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/trust/release_rules.hpp"
#include "repo/apt/model/lists.hpp"
#include "repo/apt/state/shipped.hpp"

#include <algorithm>

namespace spxsign::apt {
namespace {

/// Rewords the refusal of an unknown key. The usual hint, to trust that key, is bad advice when a mirror sent
/// it.
Error explain_stranger(const Error& refusal, const TrustEntry& entry, const Signatures& signatures) {
  const auto names_newer_keyring = [&](const Block& block) {
    const std::optional<KeyringReference>& named = block.statement.keyring;
    return entry.keyring && named && named->id == entry.keyring->current.id &&
           named->serial > entry.keyring->current.serial;
  };
  if (std::ranges::any_of(signatures.blocks, names_newer_keyring)) {
    return {Reason::outdated,
            concat("its signature claims a newer version of keyring ", entry.name, " than is to be had"),
            "try again once the mirror is in sync, or use another"};
  }
  return {Reason::unknown, concat(refusal.cause(), " for this source, as only ", entry.name, " is"),
          "use another mirror, and ask the publisher whether the key has changed"};
}

} // namespace

Authority::Authority(const Config& config, const Enrolment& enrolment, const SuiteAddress& address,
                     const TrustStore& store)
    : config_(config), enrolment_(enrolment), address_(address), ledger_(store, address),
      trust_{.revoked = store.revoked()} {
  std::optional<TrustEntry> entry =
      enrolment.keyring.empty() ? store.find(enrolment.trust) : shipped_entry(config, enrolment, store);
  if (!entry) {
    throw Error(Reason::unknown, concat("apt's trust store has no entry called \"", enrolment.trust, '"'),
                concat("as root, run 'spxsign trust add FILE --name ", enrolment.trust,
                       "' on the publisher's key or keyring"))
        .about(config.store_path());
  }
  trust_.entries.push_back(std::make_shared<const TrustEntry>(std::move(*entry)));
}

std::vector<ReleaseMark> Authority::floors() const {
  return standing_floors(trust_, entry(), ledger_.floors());
}

WantedRelease Authority::wanted() const {
  // A flat repository has no path to tell its suite by.
  return {.path = address_.is_flat() ? "" : address_.suite,
          .layout = address_.is_flat() ? Layout::flat : Layout::components,
          .names = address_.is_flat() ? enrolment_.suites : std::vector<std::string>(),
          .origin = enrolment_.origin,
          .fields = enrolment_.expectations};
}

Release Authority::stored_release(std::string_view file) const {
  const std::optional<Sha256Digest> digest = release_digest(file);
  const std::vector<Acceptance> acceptances =
      digest ? ledger_.acceptances(*digest) : std::vector<Acceptance>();
  if (acceptances.empty()) {
    throw Error(Reason::no_signature, "apt's lists come from a release that spxsign has not accepted",
                "see that 'spxsign apt status' finds no entry without spx+, then run apt-get update");
  }
  Release release = Release::parse(file);
  if (const std::optional<Error> refusal =
          refusal_of([&] { decide_again(trust_, Subject::of_release(release, wanted()), acceptances); })) {
    const bool is_another = refusal->reason() == Reason::origin || refusal->reason() == Reason::suite ||
                            refusal->reason() == Reason::unexpected;
    throw Error(refusal->reason(), "apt's lists no longer count: " + refusal->cause(),
                is_another ? refusal->hint() : "run apt-get update");
  }
  if (!release.date) {
    const std::vector<ReleaseMark> marks = floors();
    const auto mark = std::ranges::find(marks, release.digest, &ReleaseMark::digest);
    release.date = mark == marks.end() ? acceptances.front().time : mark->date;
  }
  return release;
}

Verified Authority::verify(Release release, const Signatures& signatures, const DateLimits& limits,
                           Time now) const {
  WantedRelease next = wanted();
  next.floors = limits.floors;
  next.most_ahead = limits.clock.most_ahead(release.fields().get("Label"), clock_tolerance);
  try {
    return decide(trust_, Subject::of_release(std::move(release), std::move(next)), signatures, now);
  } catch (const Error& refusal) {
    throw refusal.reason() == Reason::unknown ? explain_stranger(refusal, entry(), signatures) : refusal;
  }
}

} // namespace spxsign::apt
