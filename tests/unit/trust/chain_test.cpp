#include "core/format/keyring/following.hpp"
#include "unit/trust/cast.hpp"

using namespace spxsign;
using namespace spxsign::test;

namespace {

/// `anchor` with one root replaced.
KeyringVersion rotated(const KeyringVersion& anchor, std::uint64_t serial, std::size_t place,
                       std::size_t newcomer) {
  KeyringVersion next = following(anchor, serial);
  next.roots.at(place) = key(newcomer);
  return next;
}

std::string update(const Keyring& known, std::vector<SignedVersion> versions, const Revoked& revoked = {}) {
  std::optional<Keyring> next;
  const std::string result =
      outcome([&] { return next = follow_keyring(known, {std::move(versions), {}}, revoked); });
  return result == "ok" && !next ? "unchanged" : result;
}

} // namespace

TEST_CASE("a client catches up through three rotations from one file") {
  KeyringVersion v1 = first_version();
  v1.expires = today - 2 * year;
  const KeyringVersion v4 = rotated(v1, 4, 0, 3);
  const KeyringVersion v7 = rotated(v4, 7, 1, 4);
  const KeyringVersion v8 = rotated(v7, 8, 2, 9);
  KeyringVersion v9 = following(v8, 9);
  v9.expires = today + day;
  const KeyringFile made{{signed_by(v1, {0, 1}), signed_by(v4, {1, 2}), signed_by(v7, {2, 3}),
                          signed_by(v8, {3, 4}), signed_by(v9, {4, 9})},
                         {}};
  const KeyringFile file = KeyringFile::decode(as_bytes(made.text()));
  const Keyring old = adopt_keyring({{file.versions[0], signed_by(following(v1, 2), {0, 2})}, {}});

  const Keyring reached = follow_keyring(old, file, {}).value();
  CHECK(reached.current.text() == v9.text());
  CHECK(reached.anchor == v8.fingerprint());
  CHECK(adopt_keyring(file, {}, v4.fingerprint()).current.text() == v9.text());
  CHECK(outcome([&] { require_current(reached.current, today + day); }) == "expired");
  CHECK(outcome([&] { return adopt_keyring(file, {}, key(0).fingerprint()); }) == "unexpected");
  CHECK(update(old, {file.versions[0], file.versions[2], file.versions[3], file.versions[4]}) == "conflict");
}

TEST_CASE("one root below the threshold changes nothing") {
  const SignedVersion v1 = signed_by(first_version(), {0, 1});
  const Keyring known = adopt_keyring({{v1}, {}});
  const KeyringVersion v2 = following(v1.version, 2);
  CHECK(update(known, {v1, signed_by(v2, {0, 1})}) == "ok");
  CHECK(update(known, {v1, signed_by(v2, {0, 0, 5})}) == "threshold");
  CHECK(update(known, {v1, signed_by(v2, {0, 1})}, {key(1).fingerprint()}) == "threshold");
  CHECK(update(known, {v1, {v2, v1.signatures}}) == "invalid");

  KeyringVersion seized = v2;
  seized.threshold = 1;
  CHECK(update(known, {v1, signed_by(seized, {0})}) == "threshold");
  seized.roots = {key(8)};
  CHECK(update(known, {v1, signed_by(seized, {0, 8})}) == "threshold");
  CHECK(update(known, {v1, signed_by(seized, {0, 1})}) == "threshold");
  CHECK(update(known, {v1, signed_by(seized, {0, 1, 8})}) == "ok");

  CHECK(outcome([&] { return adopt_keyring({{v1}, {}}, {key(0).fingerprint()}); }) == "threshold");
  CHECK(outcome([] { return adopt_keyring({}); }) == "malformed");
}

TEST_CASE("a root's revocation strands no client once the other roots have signed a later version") {
  const SignedVersion v1 = signed_by(first_version(), {0, 1});
  const Keyring known = adopt_keyring({{v1}, {}});
  const SignedVersion v2 = signed_by(rotated(v1.version, 2, 0, 3), {0, 1, 3});
  const KeyringVersion v3 = following(v2.version, 3);
  const Revoked first_root{key(0).fingerprint()};
  CHECK(update(known, {v1, v2}, first_root) == "threshold");
  CHECK(update(known, {v1, v2, signed_by(v3, {1, 3})}, first_root) == "threshold");
  CHECK(update(known, {v1, v2, signed_by(v3, {2, 3})}, first_root) == "ok");
  CHECK(update(known, {v1, signed_by(v2.version, {1, 3}), signed_by(v3, {2, 3})}) == "threshold");
}

TEST_CASE("a fingerprint that the administrator compared carries a client past a revoked root") {
  const SignedVersion v1 = signed_by(first_version(), {0, 1});
  const SignedVersion v2 = signed_by(rotated(v1.version, 2, 0, 3), {1, 2});
  const auto pinned = [&](const SignedVersion& last, const Fingerprint& pin) {
    return outcome([&] {
      return follow_keyring(adopt_keyring({{v1}, {}}), {{v1, v2, last}, {}}, {key(1).fingerprint()}, pin);
    });
  };
  const KeyringVersion v3 = following(v2.version, 3);
  CHECK(pinned(signed_by(v3, {2, 3}), v2.version.fingerprint()) == "ok");
  CHECK(pinned(signed_by(v3, {2, 3}), v1.version.fingerprint()) == "threshold");
  CHECK(pinned(signed_by(v3, {2, 3}), key(2).fingerprint()) == "threshold");
  CHECK(pinned(signed_by(v3, {1, 3}), v2.version.fingerprint()) == "threshold");
}

TEST_CASE("of the signatures attached to a keyring, only those of its roots that hold are passed on") {
  const SignedVersion v1 = signed_by(first_version(), {0, 1});
  const SignedVersion v2 = signed_by(rotated(v1.version, 2, 0, 3), {1, 2});
  const SignedVersion v3 = signed_by(following(v2.version, 3), {0, 2, 3});
  KeyringFile stuffed{{v1, v2, v3}, {}};
  Block broken = v2.signatures[0];
  broken.proof.back() ^= 1;
  // A stranger's, a signing key's, one of another version, a damaged one, and one too early for its root.
  std::vector<Block> junk = signed_by(v2.version, {8, 5}).signatures;
  junk.insert(junk.end(), {v1.signatures[0], broken});
  stuffed.versions[1].signatures.insert(stuffed.versions[1].signatures.begin(), junk.begin(), junk.end());
  stuffed.versions[1].signatures.push_back(v2.signatures[0]);
  stuffed.versions[0].signatures.push_back(signed_by(v1.version, {3}).signatures[0]);
  CHECK(KeyringFile{verified_versions(stuffed), {}}.text() == KeyringFile{{v1, v2, v3}, {}}.text());
}

TEST_CASE("serials rise, by a bounded step, along one line of descent") {
  const SignedVersion v1 = signed_by(first_version(), {0, 1});
  const SignedVersion v3 = signed_by(following(v1.version, 3), {0, 1});
  const Keyring known = adopt_keyring({{v1, v3}, {}});
  const auto with_serial = [&](std::uint64_t serial) {
    return signed_by(following(v1.version, serial), {0, 1});
  };
  CHECK(update(known, {v1, v3}) == "unchanged");
  CHECK(update(known, {v1}) == "unchanged");
  CHECK(update(known, {v1, with_serial(1)}) == "conflict");
  CHECK(update(known, {v1, with_serial(1 + most_serial_step)}) == "ok");
  CHECK(update(known, {v1, with_serial(2 + most_serial_step)}) == "conflict");
  CHECK(update(known, {v1, v3, signed_by(following(v3.version, 4), {0, 1})}) == "conflict");

  const SignedVersion fork = signed_by(rotated(v1.version, 3, 2, 3), {0, 1});
  CHECK(update(known, {v1, fork}) == "conflict");
  CHECK(update(known, {v1, fork, signed_by(following(fork.version, 4), {0, 1})}) == "conflict");

  KeyringVersion other = following(v1.version, 4);
  other.id.bytes[0] = 1;
  CHECK(update(known, {v1, signed_by(other, {0, 1})}) == "conflict");
  other.previous.reset();
  CHECK(update(known, {signed_by(other, {0, 1})}) == "conflict");
  other.id = v1.version.id;
  CHECK(update(known, {signed_by(other, {0, 1})}) == "conflict");
}

TEST_CASE("what is offered for trust is a key or a keyring, with the fingerprint that was asked for") {
  const auto offered = [](const std::string& text, std::optional<Fingerprint> pin = {}) {
    return outcome([&] { return Offer::decode(as_bytes(text), {}, false, pin); });
  };
  PublicKey single = key(5);
  CHECK(offered(encode_public_key(single), single.fingerprint()) == "ok");
  CHECK(offered(encode_public_key(single), key(6).fingerprint()) == "unexpected");
  single.rehearsal = true;
  CHECK(offered(encode_public_key(single)) == "rehearsal");
  CHECK(offered("<html>") == "malformed");
  CHECK(offered(Revocation::make(signer(5), today, Engine::preferred()).text()) == "malformed");

  const KeyringVersion v1 = first_version();
  const KeyringVersion v2 = rotated(v1, 2, 2, 3);
  const KeyringVersion v3 = following(v2, 3);
  const KeyringFile file{{signed_by(v1, {0, 1}), signed_by(v2, {0, 1}), signed_by(v3, {0, 1})}, {}};
  const TrustEntry entry = Offer::decode(as_bytes(file.text()), {}, false).entry;
  for (const KeyringVersion& version : {v1, v2, v3}) {
    CHECK(entry.has_fingerprint(version.fingerprint()));
  }
  CHECK_FALSE(entry.has_fingerprint(key(0).fingerprint()));
  CHECK_FALSE(TrustEntry{.key = key(5)}.has_fingerprint(key(6).fingerprint()));
}
