#include "core/trust/news.hpp"

#include "core/base/failure.hpp"

namespace spxsign {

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
    news.problem =
        input_failure_of([&] { news.keyring = follow_keyring(*entry.keyring, offered, revoked, now); });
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

Trust with_news(Trust trust, const KeyringFile& offered, Time now,
                const std::function<void(const Error&)>& ignored) {
  for (std::shared_ptr<const TrustEntry>& entry : trust.entries) {
    const KeyringNews news = KeyringNews::sift(*entry, trust.revoked, offered, now);
    for (const Revocation& revocation : news.file.revocations) {
      trust.revoked.insert(revocation.key().fingerprint());
    }
    if (news.keyring) {
      auto newer = std::make_shared<TrustEntry>(*entry);
      newer->keyring = news.keyring;
      if (trust.pin && entry->has_fingerprint(*trust.pin)) {
        newer->descends_from = trust.pin;
      }
      entry = newer;
    } else if (news.problem && is_same_keyring(*entry->keyring, offered)) {
      ignored(*news.problem);
    }
  }
  return trust;
}

} // namespace spxsign
