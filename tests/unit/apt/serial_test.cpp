// The program never signs a serial out of step, so the thief's statements are made here.
#include "core/format/release/signing.hpp"
#include "core/trust/news.hpp"
#include "core/trust/release_rules.hpp"
#include "unit/trust/cast.hpp"

#include <limits>

using namespace spxsign;
using namespace spxsign::test;

TEST_CASE("a thief's huge serial is refused, and does not keep the revocation out") {
  constexpr std::size_t stolen = 5;
  constexpr std::size_t honest = 6;
  const SignedVersion first = signed_by(first_version(), {0, 1});
  const Trust before = trusting(adopt_keyring({.versions = {first}}));
  const auto news_of = [&](const SignedVersion& next) {
    return KeyringNews::sift(*before.entries.at(0), {}, {.versions = {first, next}});
  };
  const Release release = Release::parse("Suite: stable\nDate: Fri, 01 Jan 2027 00:00:00 UTC\n");
  const auto served = [&](const Trust& trust, std::size_t by, std::uint64_t serial) {
    const ReleaseTerms terms{.keyring = KeyringReference{first.version.id, serial}};
    const Block block =
        signer(by).sign(release_statement(release, key(by), terms, today), Engine::preferred());
    return outcome([&] {
      return decide(trust, Subject::of_release(release, {.path = "stable"}), {{block}, {}}, today);
    });
  };

  KeyringVersion revoking = following(first.version, 2);
  revoking.signers = {{key(honest), {}}};
  revoking.revoked.insert(key(stolen).fingerprint());
  const KeyringNews recovery = news_of(signed_by(revoking, {0, 1}));
  REQUIRE(recovery.keyring);
  const Trust after = trusting(*recovery.keyring);
  CHECK(served(after, honest, 2) == "ok");

  constexpr std::uint64_t largest = std::numeric_limits<std::int64_t>::max();
  for (const std::uint64_t serial : {1 + most_serial_step, (std::uint64_t{1} << 32) + 1, largest}) {
    CAPTURE(serial);
    CHECK(served(before, stolen, serial) == "outdated");
    CHECK(served(after, stolen, serial) == "revoked");

    // Neither the online key nor one root with it can make the keyring that the statement names.
    const KeyringNews forged = news_of(signed_by(following(first.version, serial), {0, stolen}));
    CHECK(forged.problem);
    CHECK_FALSE(forged.keyring);
    CHECK(forged.file.versions.empty());
  }
}
