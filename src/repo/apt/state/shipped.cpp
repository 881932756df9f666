#include "repo/apt/state/shipped.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/path.hpp"
#include "repo/store/update.hpp"
#include "repo/text/tidy.hpp"

namespace spxsign::apt {
namespace {

Offer shipped_offer(const Config& config, const Enrolment& enrolment) {
  std::string path = enrolment.keyring;
  if (!path.starts_with('/')) {
    path = join_path(directory_of(enrolment.file), path);
  } else if (exists(config.rooted(path))) {
    path = config.rooted(path);
  }
  Offer offer = concerning(path, [&] {
    const Buffer saved = InputFile::regular(path).read_all(keyring_file_limit, "a keyring");
    return Offer::decode(tidy_trust_file(saved).view(), {}, false);
  });
  offer.entry.name = shipped_name(offer.entry);
  offer.entry.enrolment_only = true;
  return offer;
}

/// `entry` at the newest version that any entry of its keyring has reached.
TrustEntry not_rolled_back(const TrustStore& store, TrustEntry entry) {
  for (const std::string& name :
       entry.keyring ? store.names_with_origin(entry.keyring->origin) : std::vector<std::string>()) {
    if (const Keyring known = store.get(name).keyring.value();
        known.current.serial > entry.keyring->current.serial) {
      entry.keyring = known;
    }
  }
  return entry;
}

void import_offer(TrustStore& store, const Offer& offer, Time now) {
  // The file may have expired, or rest on a root that was revoked since it was packaged. The mirror's keyring
  // is the cure for both, so neither may stop the update.
  const std::optional<Error> problem = failure_among({Reason::expired, Reason::revoked, Reason::threshold},
                                                     [&] { add_entry(store, offer, false, now); });
  // It then verifies nothing, but an old system needs an entry to catch up from.
  if (!store.find(offer.entry.name)) {
    store.put(not_rolled_back(store, offer.entry));
    store.log({now, "add", offer.entry.name, problem.value().cause()});
  }
  update_entries(store, offer.file, now);
  for (const Revocation& revocation : offer.file.revocations) {
    apply_revocation(store, revocation, now);
  }
}

} // namespace

std::string shipped_name(const TrustEntry& entry) {
  return concat(shipped_name_prefix,
                to_hex(entry.keyring ? entry.keyring->origin : entry.fingerprint()).substr(0, 32));
}

TrustEntry shipped_entry(const Config& config, const Enrolment& enrolment, const TrustStore& store) {
  const TrustEntry shipped = shipped_offer(config, enrolment).entry;
  TrustEntry entry = store.find(shipped.name).value_or(shipped);
  if (shipped_name(entry) != shipped.name) {
    throw Error(Reason::conflict,
                concat("its entry ", shipped.name, " holds another key or keyring than ", enrolment.keyring),
                concat("as root, run 'spxsign trust remove ", shipped.name, '\''))
        .about(config.store_path());
  }
  return entry;
}

void import_shipped(const Config& config, const Enrolment& enrolment, Time now) {
  if (!enrolment.keyring.empty()) {
    const Offer offer = shipped_offer(config, enrolment);
    TrustStore::modify(config.store_path(), [&](TrustStore& store) { import_offer(store, offer, now); });
  }
}

} // namespace spxsign::apt
