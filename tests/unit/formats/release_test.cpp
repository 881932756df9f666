// What a client takes from the keyring beside a release.
#include "core/trust/decision.hpp"
#include "core/trust/news.hpp"
#include "unit/formats/check.hpp"

TEST_CASE("digests confirm only all that is claimed") {
  const Digests found = Digests::of(as_bytes("a"));
  const Digests other = Digests::of(as_bytes("b"));
  CHECK(found.confirm(found));
  CHECK_FALSE(found.confirm({found.size, found.sha256, other.sha512}));
  CHECK_FALSE(Digests::of(as_bytes("a"), false).confirm(found));
}

TEST_CASE("a mirror's keyring brings newer versions and the revocations of known keys, and nothing else") {
  KeyringFile offered = sample::keyring();
  const TrustEntry entry{.keyring = adopt_keyring({{offered.versions[0]}})};
  const auto revocation = [](std::uint8_t key) {
    return Revocation::make(sample::signer(key), sample::now, Engine::preferred());
  };
  offered.revocations = {revocation(3), revocation(3), revocation(9)};
  KeyringNews news = KeyringNews::sift(entry, {}, offered);
  CHECK(news.keyring.value().current.serial == 2);
  REQUIRE(news.file.revocations.size() == 1);
  CHECK(news.file.revocations[0].key().label == "key 3");

  // What a mirror attaches to a version is not passed on.
  offered.versions[1].signatures.push_back(sample::block(Kind::file));
  CHECK(KeyringNews::sift(entry, {}, offered).file.text() == news.file.text());
  offered.versions[1].signatures.pop_back();

  // A root that has revoked itself approves nothing, from the next file on.
  offered.revocations.push_back(revocation(1));
  CHECK(KeyringNews::sift(entry, {}, offered).keyring);
  news = KeyringNews::sift(entry, {sample::signer(1).public_key().fingerprint()}, offered);
  CHECK(news.problem.value().reason() == Reason::threshold);
  CHECK((!news.keyring && news.file.versions.empty() && news.file.revocations.empty()));
  CHECK_FALSE(KeyringNews::sift({.key = sample::signer().public_key()}, {}, offered).keyring);
  CHECK_FALSE(KeyringNews::sift(entry, {}, {}).problem);
}

TEST_CASE("a fingerprint goes on vouching for a keyring that a mirror renews") {
  KeyringFile offered = sample::keyring();
  const auto entry =
      std::make_shared<TrustEntry>(TrustEntry{.keyring = adopt_keyring({{offered.versions[0]}})});
  const auto renewed = [&](const Fingerprint& pin) {
    return with_news({.entries = {entry}, .pin = pin}, offered, {}).entries.at(0);
  };
  CHECK(renewed(entry->fingerprint())->descends_from == entry->fingerprint());
  CHECK_FALSE(renewed({{1}})->has_fingerprint({{1}}));
}
