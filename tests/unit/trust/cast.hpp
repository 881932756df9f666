// A few fixed keys, and short ways to have them sign anything at all, lies included.
#pragma once

#include "core/base/text.hpp"
#include "core/crypto/registry/registry.hpp"
#include "core/format/statement/key_signer.hpp"
#include "core/trust/decision.hpp"
#include "unit/catch.hpp"

#include <deque>

namespace spxsign::test {

inline constexpr Time today{1'800'000'000};
inline constexpr std::size_t cast_size = 10;

inline KeySigner make_signer(std::string_view algorithm, std::size_t number) {
  const Buffer seed(key_seed_size, static_cast<std::uint8_t>(number));
  return {SecretKey::from_seed(*find_scheme(algorithm), seed, Engine::preferred()),
          {.redundancy = Redundancy::none, .deterministic = true, .count_use = [] {}},
          Engine::preferred()};
}

/// Of the set that signs and verifies soonest.
inline const Signer& signer(std::size_t number) {
  static std::deque<KeySigner> all;
  while (all.size() <= number) {
    all.push_back(make_signer("SPHINCS+-SHA2-128f-q10", all.size()));
  }
  return all[number];
}

inline const PublicKey& key(std::size_t number) { return signer(number).public_key(); }

inline SignedVersion signed_by(const KeyringVersion& version, const std::vector<std::size_t>& roots) {
  SignedVersion result{version, {}};
  for (const std::size_t root : roots) {
    result.signatures.push_back(
        signer(root).sign_document(Kind::keyring, version.text(), today, Engine::preferred()));
  }
  return result;
}

/// Two of the roots 0, 1 and 2 vouch for the keys 5 and 6.
inline KeyringVersion first_version() {
  return {.name = "vendor",
          .expires = today + year,
          .threshold = 2,
          .roots = {key(0), key(1), key(2)},
          .signers = {{key(5), {}}, {key(6), {}}}};
}

inline KeyringVersion following(const KeyringVersion& anchor, std::uint64_t serial) {
  KeyringVersion next = anchor;
  next.previous = anchor.fingerprint();
  next.serial = serial;
  return next;
}

inline Trust trusting(const Keyring& keyring) {
  return {.entries = {std::make_shared<TrustEntry>(TrustEntry{.name = "vendor", .keyring = keyring})}};
}

/// A thing of that kind, which is the package sudo or the suite stable if anyone asks.
inline Subject subject_of(Kind kind, std::string name = "thing") {
  return {.observed = {kind, [] { return PackageIdentity{"sudo", "1:2", "all"}; },
                       [] { return std::vector<std::string>{"stable"}; }, std::move(name)},
          .digests = Digests::of(as_bytes("contents"))};
}

inline Block block_about(const Subject& subject, const Signer& by,
                         const std::function<void(Statement&)>& alter = {}) {
  Statement statement =
      Statement::about(by.public_key(), subject.observed.kind, subject.observed.name, subject.digests, today);
  if (statement.kind == Kind::deb) {
    statement.package = subject.observed.package();
  }
  if (alter) {
    alter(statement);
  }
  return by.sign(statement, Engine::preferred());
}

inline std::string verdict(const Trust& trust, const Subject& subject, std::vector<Block> blocks,
                           Time now = today) {
  return outcome([&] { return decide(trust, subject, {std::move(blocks), {}}, now); });
}

} // namespace spxsign::test
