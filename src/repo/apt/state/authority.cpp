#include "repo/apt/state/authority.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/trust/release_rules.hpp"
#include "repo/apt/model/lists.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/path.hpp"
#include "repo/store/update.hpp"

#include <algorithm>

namespace spxsign::apt {
namespace {

/// Named after what it is, so that no two vendors' entries can take each other's place.
Offer shipped_offer(const Config& config, const Enrolment& enrolment) {
  std::string path = enrolment.keyring;
  if (!path.starts_with('/')) {
    path = join_path(directory_of(enrolment.file), path);
  } else if (exists(config.rooted(path))) {
    path = config.rooted(path);
  }
  Offer offer = concerning(path, [&] {
    return Offer::decode(InputFile::regular(path).read_all(keyring_file_limit, "a keyring"), {}, false);
  });
  TrustEntry& entry = offer.entry;
  entry.name =
      "enrolled-" + to_hex(entry.keyring ? entry.keyring->origin : entry.fingerprint()).substr(0, 32);
  entry.enrolment_only = true;
  return offer;
}

void import_offer(TrustStore& store, const Offer& offer, Time now) {
  for (const Revocation& revocation : offer.file.revocations) {
    apply_revocation(store, revocation, now);
  }
  const std::optional<Error> problem = attempt([&] { add_entry(store, offer, false, now); });
  if (problem && problem->reason() != Reason::expired && problem->reason() != Reason::revoked) {
    throw Error(*problem);
  }
  // An expired keyring verifies nothing, but an old system needs it to catch up from.
  if (!store.find(offer.entry.name)) {
    store.put(offer.entry);
    store.log({now, "add", offer.entry.name, problem->cause()});
  }
  // A shipped keyring may have long expired, which is no fault of the other entries.
  update_all_entries(store, offer.file, now);
}

/// The usual advice, to trust the key, is not for a key that a mirror brings.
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

std::vector<Error> update_all_entries(TrustStore& store, const KeyringFile& file, Time now) {
  std::vector<Error> problems;
  if (file.versions.empty()) {
    return problems;
  }
  for (const std::string& name : store.names_with_origin(file.versions.front().version.fingerprint())) {
    if (const auto problem = store.all_or_nothing([&] { update_entry(store, name, file, now); })) {
      problems.push_back(problem->about(name));
    }
  }
  return problems;
}

Authority::Authority(const Config& config, const Enrolment& enrolment, const SuiteAddress& address,
                     const TrustStore& store)
    : enrolment_(enrolment), address_(address), ledger_(store, address), trust_{.revoked = store.revoked()} {
  std::optional<TrustEntry> entry;
  if (enrolment.keyring.empty()) {
    entry = store.find(enrolment.trust);
  } else {
    const TrustEntry shipped = shipped_offer(config, enrolment).entry;
    entry = store.find(shipped.name).value_or(shipped);
  }
  if (!entry) {
    throw Error(Reason::unknown, concat("apt's trust store has no entry called \"", enrolment.trust, '"'),
                concat("as root, run 'spxsign trust add FILE --name ", enrolment.trust,
                       "' on the publisher's key or keyring"))
        .about(config.store_path());
  }
  trust_.entries.push_back(std::make_shared<const TrustEntry>(std::move(*entry)));
}

void Authority::import(const Config& config, const Enrolment& enrolment, Time now) {
  if (!enrolment.keyring.empty()) {
    const Offer offer = shipped_offer(config, enrolment);
    TrustStore::modify(config.store_path(), [&](TrustStore& store) { import_offer(store, offer, now); });
  }
}

std::vector<ReleaseMark> Authority::floors() const {
  return standing_floors(trust_, entry(), ledger_.floors());
}

WantedRelease Authority::wanted() const {
  // A flat repository has no path to tell its suite by.
  return {.path = address_.is_flat() ? "" : address_.suite,
          .names = address_.is_flat() ? enrolment_.suites : std::vector<std::string>(),
          .origin = enrolment_.origin};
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
    const bool is_another = refusal->reason() == Reason::origin || refusal->reason() == Reason::suite;
    throw Error(refusal->reason(), "apt's lists no longer count: " + refusal->cause(),
                is_another ? refusal->hint() : "run apt-get update");
  }
  return release;
}

Verified Authority::verify(Release release, const Signatures& signatures, std::vector<Floor> floors,
                           Time now) const {
  WantedRelease next = wanted();
  next.floors = std::move(floors);
  try {
    return decide(trust_, Subject::of_release(std::move(release), std::move(next)), signatures, now);
  } catch (const Error& refusal) {
    throw refusal.reason() == Reason::unknown ? explain_stranger(refusal, entry(), signatures) : refusal;
  }
}

} // namespace spxsign::apt
