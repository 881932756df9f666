// What a release must meet beyond its signature, and what a client takes from the keyring beside it.
#include "unit/formats/check.hpp"

TEST_CASE("digests confirm only all that is claimed") {
  const Digests found = Digests::of(as_bytes("a"));
  const Digests other = Digests::of(as_bytes("b"));
  CHECK(found.confirm(found));
  CHECK_FALSE(found.confirm({found.size, found.sha256, other.sha512}));
  CHECK_FALSE(Digests::of(as_bytes("a"), false).confirm(found));
}

TEST_CASE("a release belongs at its path, is not dated ahead, and follows the one before it") {
  const Release release = Release::parse(sample::release_text);
  const PublicKey& key = sample::signer().public_key();
  const Statement statement = release_statement(release, key, {}, sample::now);
  const Signatures signatures{{sample::signer().sign(statement, Engine::preferred())}};
  const Trust trust{{std::make_shared<TrustEntry>(TrustEntry{.key = key})}};
  const auto judged = [&](const char* path, Seconds clock) {
    return outcome([&] { return verify_release(trust, release, path, signatures, sample::now + clock); });
  };
  CHECK(judged("", 0) + judged("stable", 0) + judged("alpha", -clock_tolerance) == "okokok");
  CHECK(judged("testing", 0) == "suite");
  CHECK(judged("stable", -clock_tolerance - 1) == "future");
  CHECK(judged("stable", 7 * day) == "expired");

  const auto after = [&](Seconds later, const Sha256Digest& digest) {
    return outcome(
        [&] { require_succession({release.date, release.digest}, {release.date + later, digest}); });
  };
  CHECK(after(0, release.digest) + after(1, {}) == "okok");
  CHECK(after(0, {}) == "conflict");
  CHECK(after(-1, release.digest) == "rollback");
}

TEST_CASE("a mirror's keyring brings newer versions and the revocations of known keys, and nothing else") {
  KeyringFile offered = sample::keyring();
  const TrustEntry entry{.keyring = adopt_keyring({{offered.versions[0]}})};
  const auto revocation = [](std::uint8_t key) {
    return Revocation::make(sample::signer(key), sample::now, Engine::preferred());
  };
  offered.revocations = {revocation(3), revocation(3), revocation(9)};
  KeyringNews news = KeyringNews::sift(entry, {}, offered, sample::now);
  CHECK(news.keyring.value().current.serial == 2);
  REQUIRE(news.file.revocations.size() == 1);
  CHECK(news.file.revocations[0].key().label == "key 3");

  // A root that has revoked itself approves nothing, even in the same file.
  offered.revocations.push_back(revocation(1));
  news = KeyringNews::sift(entry, {}, offered, sample::now);
  CHECK(news.problem.value().reason() == Reason::threshold);
  CHECK((!news.keyring && news.file.versions.empty() && news.file.revocations.size() == 1));
  CHECK_FALSE(KeyringNews::sift({.key = sample::signer().public_key()}, {}, offered, sample::now).keyring);
  CHECK_FALSE(KeyringNews::sift(entry, {}, {}, sample::now).problem);
}
