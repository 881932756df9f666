#include "core/trust/news.hpp"

#include "core/base/failure.hpp"
#include "core/format/keyring/following.hpp"

namespace spxsign {

KeyringNews KeyringNews::sift(const TrustEntry& entry, Revoked revoked, const KeyringFile& offered) {
  KeyringNews news;
  // The versions are followed without regard to the revocations in the same file. A forger would leave those
  // out, so heeding them here would only strand the clients of an honest publisher.
  if (entry.keyring && !offered.versions.empty()) {
    news.problem = input_failure_of([&] { news.keyring = follow_keyring(*entry.keyring, offered, revoked); });
  }
  if (news.keyring) {
    news.file.versions = verified_versions(offered);
  }
  // Anyone can make keys and revoke them, so keeping those of strangers would let a mirror fill the store.
  const TrustEntry updated{.keyring = news.keyring};
  for (const Revocation& revocation : offered.revocations) {
    const Fingerprint& key = revocation.key().fingerprint();
    if ((entry.mentions(key) || (news.keyring && updated.mentions(key))) && revoked.insert(key).second) {
      news.file.revocations.push_back(revocation.without_evidence());
    }
  }
  return news;
}

Trust with_news(Trust trust, const KeyringFile& offered, const std::function<void(const Error&)>& ignored) {
  for (std::shared_ptr<const TrustEntry>& entry : trust.entries) {
    const KeyringNews news = KeyringNews::sift(*entry, trust.revoked, offered);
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
