#include "core/format/release/signing.hpp"

#include "core/base/text.hpp"

#include <algorithm>

namespace spxsign {

Statement release_statement(const Release& release, const PublicKey& key, const ReleaseTerms& terms,
                            Time created) {
  Statement statement = Statement::about(
      key, Kind::release, "Release", Digests::of(as_bytes(release.text), key.scheme().needs_sha512), created);
  statement.date = release.date;
  statement.keyring = terms.keyring;
  statement.expires = terms.expires;
  if (release.valid_until) {
    statement.expires = std::min(*release.valid_until, terms.expires.value_or(end_of_time));
  }
  return statement;
}

Observed observe_release(const Release& release, const std::string& path) {
  std::vector<std::string> suites =
      path.empty() ? std::vector{release.suite, release.codename} : std::vector{path};
  std::erase(suites, "");
  return {.kind = Kind::release, .suites = [suites] { return suites; }};
}

Verified verify_release(Trust trust, const Release& release, const std::string& path,
                        const Signatures& signatures, Time now) {
  trust.refuse_research = true;
  const Subject subject{observe_release(release, path),
                        Digests::of(as_bytes(release.text), signatures.need_sha512())};
  Verified verified = decide(trust, subject, signatures, now);
  if (!path.empty() && !release.is_called(path)) {
    throw Error(Reason::suite, concat("it is a release of ", release.names(), ", not of ", path),
                "use another mirror, or ask for the suite by its own name");
  }
  require_not_future(release.date, now);
  return verified;
}

void require_not_future(Time date, Time now) {
  if (date > now + clock_tolerance) {
    throw Error(
        Reason::future,
        concat("its date, ", format_time(date), ", is ", describe_span(date - now), " ahead of the clock"),
        "check the clock, here and at the publisher");
  }
}

void require_succession(const ReleaseMark& floor, const ReleaseMark& next) {
  if (next.date < floor.date) {
    throw Error(Reason::rollback,
                concat("it is from ", format_time(next.date), ", older than the release of ",
                       format_time(floor.date), " that came before it"),
                "wait for the mirror to catch up, or use another");
  }
  if (next.date == floor.date && next.digest != floor.digest) {
    throw Error(Reason::conflict,
                concat("another release of the same date, ", format_time(next.date), ", came before it"),
                "have the publisher generate it again with a later Date");
  }
}

KeyringNews KeyringNews::sift(const TrustEntry& entry, Revoked revoked, const KeyringFile& offered,
                              Time now) {
  std::vector<const Revocation*> fresh;
  for (const Revocation& revocation : offered.revocations) {
    if (revoked.insert(revocation.key().fingerprint()).second) {
      fresh.push_back(&revocation);
    }
  }
  KeyringNews news;
  if (entry.keyring && !offered.versions.empty()) {
    news.problem = attempt([&] { news.keyring = follow_keyring(*entry.keyring, offered, revoked, now); });
  }
  if (news.keyring) {
    news.file.versions = offered.versions;
  }
  // Anyone can make keys and revoke them, so keeping those of strangers would let a mirror fill the store.
  const TrustEntry updated{.keyring = news.keyring};
  for (const Revocation* revocation : fresh) {
    const Fingerprint& key = revocation->key().fingerprint();
    if (entry.mentions(key) || (news.keyring && updated.mentions(key))) {
      news.file.revocations.push_back(*revocation);
    }
  }
  return news;
}

} // namespace spxsign
