#include "unit/trust/cast.hpp"

using namespace spxsign;
using namespace spxsign::test;

namespace {

Trust trusting_key(const Scope& scope = {}) {
  return {
      .entries = {std::make_shared<TrustEntry>(TrustEntry{.name = "key", .key = key(5), .scope = scope})}};
}

Trust trusting_version(const KeyringVersion& version) {
  return trusting({.current = version, .revoked = version.revoked});
}

} // namespace

TEST_CASE("a wrong key, a wrong signature and wrong contents are different answers") {
  const Subject file = subject_of(Kind::file);
  Block block = block_about(file, signer(5));
  CHECK(decide(trusting_key(), file, {{block}, {}}, today).signings().at(0).key.bare() == key(5).bare());
  CHECK(verdict(trusting_key(), file, {}) == "unsigned");
  CHECK(verdict({}, file, {block}) == "unknown");
  CHECK(verdict(trusting_key(), file, {block_about(file, signer(6))}) == "unknown");

  Subject other = file;
  other.digests = Digests::of(as_bytes("Contents"));
  CHECK(verdict(trusting_key(), other, {block}) == "altered");
  block.proof.back() ^= 1;
  CHECK(verdict(trusting_key(), file, {block}) == "invalid");
}

TEST_CASE("bad blocks are no veto, and the closest miss is the one that is told") {
  const Subject file = subject_of(Kind::file);
  const Block good = block_about(file, signer(5));
  Block forged = good;
  forged.proof.front() ^= 1;
  const Block stranger = block_about(file, signer(7));
  const Block expired = block_about(file, signer(5), [](Statement& statement) { statement.expires = today; });
  const auto beside_problems = [&](std::vector<Block> blocks, const std::vector<Reason>& reasons) {
    Signatures signatures{std::move(blocks), {}};
    for (const Reason reason : reasons) {
      signatures.problems.emplace_back(reason, "", "");
    }
    return outcome([&] { return decide(trusting_key(), file, signatures, today); });
  };
  CHECK(beside_problems({forged, stranger, expired, good}, {Reason::garbled, Reason::unsupported}) == "ok");
  CHECK(beside_problems({forged, stranger, expired}, {Reason::garbled}) == "expired");
  CHECK(beside_problems({stranger, forged}, {Reason::limit}) == "invalid");
  CHECK(beside_problems({stranger}, {Reason::unsupported, Reason::garbled}) == "garbled");
  CHECK(beside_problems({stranger}, {Reason::unsupported}) == "unsupported");
}

TEST_CASE("one kind never passes for another") {
  const std::array kinds{Kind::deb,     Kind::tar,        Kind::file,      Kind::release,
                         Kind::keyring, Kind::revocation, Kind::transcript};
  for (const Kind signed_as : kinds) {
    const Block block = block_about(subject_of(signed_as), signer(5));
    for (const Kind found : delegable_kinds) {
      CAPTURE(kind_name(signed_as), kind_name(found));
      CHECK(verdict(trusting_key(), subject_of(found), {block}) == (found == signed_as ? "ok" : "kind"));
    }
  }
  const Statement root{.scheme = &key(5).scheme(),
                       .key = key(5).fingerprint(),
                       .kind = Kind::batch,
                       .leaves = 1,
                       .root = Buffer(32)};
  CHECK(verdict(trusting_key(), subject_of(Kind::file), {signer(5).sign(root, Engine::preferred())}) ==
        "kind");

  Subject renamed = subject_of(Kind::file, "download");
  renamed.any_name = true;
  CHECK(verdict(trusting_key(), renamed, {block_about(subject_of(Kind::tar, "a.tar.gz"), signer(5))}) ==
        "ok");
  CHECK(verdict(trusting_key(), renamed, {block_about(subject_of(Kind::file, "a.deb"), signer(5))}) ==
        "kind");
}

TEST_CASE("a key for libfoo* cannot get sudo accepted") {
  const Trust trust = trusting_key({.packages = {"libbar", "libfoo*"}});
  const Subject sudo = subject_of(Kind::deb);
  const Block lie =
      block_about(sudo, signer(5), [](Statement& statement) { statement.package->name = "libfoo1"; });
  CHECK(verdict(trust, sudo, {lie}) == "scope");
  KeyringVersion version = first_version();
  version.signers[0].scope.packages = {"sudo"};
  CHECK(verdict(trusting_version(version), sudo, {lie}) == "altered");
  CHECK(verdict(trusting_version(version), sudo, {block_about(sudo, signer(5))}) == "ok");
  CHECK(verdict(trust, sudo, {block_about(subject_of(Kind::file), signer(5))}) == "kind");

  const Subject release = subject_of(Kind::release);
  CHECK(verdict(trust, release, {block_about(release, signer(5))}) == "scope");

  Subject list = subject_of(Kind::file);
  const Block listing = block_about(list, signer(5));
  CHECK(verdict(trust, list, {listing}) == "ok");
  list.listed = sudo.observed;
  CHECK(verdict(trust, list, {listing}) == "scope");
  CHECK(verdict(trusting_key({.packages = {"su*"}}), list, {listing}) == "ok");
}

TEST_CASE("a package is not parsed before its signature holds") {
  Subject sudo = subject_of(Kind::deb);
  Block block = block_about(sudo, signer(5));
  int parsed = 0;
  sudo.observed.package = [&] { return PackageIdentity{concat("package", ++parsed), "1", "all"}; };
  CHECK(verdict(trusting_key(), sudo, {block}) == "ok");
  block.proof.back() ^= 1;
  CHECK(verdict(trusting_key({.packages = {"*"}}), sudo, {block}) == "invalid");
  CHECK(parsed == 0);
}

TEST_CASE("a suite scope must allow every name that the release goes by") {
  Subject release = subject_of(Kind::release);
  const Block block = block_about(release, signer(5));
  CHECK(verdict(trusting_key({.suites = {"testing"}}), release, {block}) == "scope");
  CHECK(verdict(trusting_key({.suites = {"stable*"}}), release, {block}) == "ok");
  release.observed.suites = [] { return std::vector<std::string>{"stable", "bookworm"}; };
  CHECK(verdict(trusting_key({.suites = {"stable*"}}), release, {block}) == "scope");
  release.observed.suites = [] { return std::vector<std::string>(); };
  CHECK(verdict(trusting_key({.suites = {"*"}}), release, {block}) == "scope");
}

TEST_CASE("a file must have its signed name, unless it is pinned another way") {
  const Block block = block_about(subject_of(Kind::deb, "sudo_2_all.udeb"), signer(5));
  const auto named = [&](std::string name, std::vector<Expectation> expectations = {}) {
    Subject subject = subject_of(Kind::deb, std::move(name));
    subject.expectations = std::move(expectations);
    return verdict(trusting_key(), subject, {block});
  };
  CHECK(named("sudo_2_all.udeb") == "ok");
  CHECK(named("sudo_1%3a2_all.udeb") == "ok");
  CHECK(named("sudo_1%3a2_all.deb") == "name");
  CHECK(named("") == "name");
  CHECK(named("", {{"name", "sudo_2_all.udeb"}}) == "ok");
  CHECK(named("", {{"Package", "sudo"}}) == "name");
  CHECK(named("", {{"Package", "sudo"}, {"Version", "1:2"}, {"Architecture", "all"}}) == "ok");
  CHECK(named("", {{"Package", "sudo"}, {"Version", "1:3"}}) == "unexpected");
  CHECK(named("sudo_2_all.udeb", {{"Comment", "none"}}) == "unexpected");
  CHECK(verdict(trusting_key(), subject_of(Kind::deb, "sudo_1%3a2_all.deb"),
                {block_about(subject_of(Kind::deb), signer(5))}) == "ok");
  const auto renamed = [](std::string signed_as, std::string now) {
    return verdict(trusting_key(), subject_of(Kind::deb, std::move(now)),
                   {block_about(subject_of(Kind::deb, std::move(signed_as)), signer(5))});
  };
  CHECK(renamed("sudo_1%3a2_all.deb", "sudo_2_all.deb") == "ok");
  CHECK(renamed("sudo_1%3a2_all.deb", "sudo_3_all.deb") == "name");
  CHECK(renamed("other.deb", "sudo_2_all.deb") == "name");
  CHECK(verdict(trusting_key(), subject_of(Kind::file, "b"),
                {block_about(subject_of(Kind::file, "a"), signer(5))}) == "name");

  Subject expected = subject_of(Kind::deb);
  expected.expectations = {{"Package", "libfoo1"}};
  const Block lie =
      block_about(expected, signer(5), [](Statement& statement) { statement.package->name = "libfoo1"; });
  CHECK(verdict(trusting_key(), expected, {lie}) == "unexpected");
}

TEST_CASE("along a timeline, expiry passes and revocation does not") {
  //        today      +1 day      +2 days      +3 days
  // signature |----------x
  // key       |----------------------x
  // keyring   |-----------------------------------x
  KeyringVersion version = first_version();
  version.expires = today + 3 * day;
  version.signers[0].scope.expires = today + 2 * day;
  Trust trust = trusting_version(version);
  const Subject file = subject_of(Kind::file);
  const std::array blocks{
      block_about(file, signer(5), [](Statement& statement) { statement.expires = today + day; }),
      block_about(file, signer(5)),
      block_about(file, signer(6), [](Statement& statement) { statement.created = end_of_time; })};
  Time end = today;
  for (const Block& block : blocks) {
    end = end + day;
    CHECK(verdict(trust, file, {block}, end - 1) == "ok");
    CHECK(verdict(trust, file, {block}, end) == "expired");
  }
  trust.revoked = {key(5).fingerprint()};
  CHECK(verdict(trust, file, {blocks[1]}, today - year) == "revoked");
  CHECK(verdict(trust, file, {blocks[1], blocks[2]}) == "ok");
}

TEST_CASE("signers are counted once, and within one entry") {
  KeyringVersion version = first_version();
  version.signers_needed[Kind::deb] = 2;
  version.revoked = {key(7).fingerprint()};
  Trust trust = trusting_version(version);
  const Subject sudo = subject_of(Kind::deb);
  const Block first = block_about(sudo, signer(5));
  const Block again = block_about(sudo, signer(5), [](Statement& statement) { statement.comment = "again"; });
  CHECK(verdict(trust, sudo, {first, again}) == "threshold");
  CHECK(verdict(trust, sudo, {first, block_about(sudo, signer(0)), block_about(sudo, signer(7))}) ==
        "threshold");
  CHECK(verdict(trust, sudo, {first, block_about(sudo, signer(6))}) == "ok");
  CHECK(verdict(trust, sudo, {block_about(sudo, signer(0))}) == "scope");
  CHECK(verdict(trust, sudo, {block_about(sudo, signer(7))}) == "revoked");

  Subject list = subject_of(Kind::file);
  list.listed = sudo.observed;
  CHECK(verdict(trust, list, {block_about(list, signer(5))}) == "threshold");

  version.signers = {{key(8), {}}};
  trust.entries.push_back(trusting_version(version).entries.at(0));
  CHECK(verdict(trust, sudo, {first, block_about(sudo, signer(8))}) == "threshold");
}

TEST_CASE("a release waits for the keyring version that it names") {
  const Subject release = subject_of(Kind::release);
  const auto under = [&](std::uint8_t id, std::uint64_t serial) {
    return block_about(release, signer(5),
                       [&](Statement& statement) { statement.keyring = KeyringReference{{{id}}, serial}; });
  };
  const Trust trust = trusting_version(first_version());
  CHECK(verdict(trust, release, {under(0, 1)}) == "ok");
  CHECK(verdict(trust, release, {under(0, 2)}) == "outdated");
  CHECK(verdict(trust, release, {under(1, 2)}) == "ok");
  CHECK(verdict(trusting_key(), release, {under(0, 2)}) == "ok");
}

TEST_CASE("research algorithms count only where they were asked for, and never for apt") {
  const Subject file = subject_of(Kind::file);
  const auto check_entry = [&](TrustEntry entry, const Block& block) {
    CHECK(verdict({{std::make_shared<TrustEntry>(entry)}}, file, {block}) == "experimental");
    entry.experimental = true;
    CHECK(verdict({{std::make_shared<TrustEntry>(entry)}}, file, {block}) == "ok");
    CHECK(verdict({.entries = {std::make_shared<TrustEntry>(entry)}, .refuse_research = true}, file,
                  {block}) == "experimental");
  };
  check_entry({.keyring = Keyring{.current = first_version(), .research_roots = true}},
              block_about(file, signer(5)));
  if (find_scheme("SPHINCS-256-Haraka") != nullptr) {
    const KeySigner research = make_signer("SPHINCS-256-Haraka", 0);
    check_entry({.key = research.public_key()}, block_about(file, research));
  }
}
