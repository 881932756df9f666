#include "core/format/keyring/changes.hpp"
#include "core/format/keyring/draft.hpp"
#include "core/format/keyring/scope_change.hpp"
#include "core/format/statement/signature_writing.hpp"
#include "unit/trust/cast.hpp"

using namespace spxsign;
using namespace spxsign::test;

TEST_CASE("a draft that hides a change from its signer is refused") {
  KeyringVersion v1 = first_version();
  v1.revoked = {key(7).fingerprint()};
  const SignedVersion base = signed_by(v1, {0, 1});
  const auto opened = [&](std::vector<SignedVersion> versions,
                          const std::function<void(KeyringVersion&)>& alter) {
    KeyringVersion next = versions.empty() ? v1 : following(v1, 2);
    alter(next);
    versions.push_back({next, {}});
    return outcome([&] {
      return Draft::decode(as_bytes(draft_format.start().text() + KeyringFile{versions, {}}.text()));
    });
  };
  CHECK(opened({base}, [](KeyringVersion&) {}) == "ok");
  CHECK(opened({base}, [](KeyringVersion& next) { next.revoked.clear(); }) == "conflict");
  CHECK(opened({base}, [](KeyringVersion& next) { next.serial = 1000; }) == "conflict");
  CHECK(opened({base}, [](KeyringVersion& next) { next.id.bytes[0] = 1; }) == "conflict");
  CHECK(opened({base}, [](KeyringVersion& next) { next.previous = Fingerprint(); }) == "conflict");
  CHECK(opened({signed_by(v1, {0})}, [](KeyringVersion&) {}) == "threshold");
  CHECK(opened({}, [](KeyringVersion& next) { next.serial = 2; }) == "conflict");
  CHECK(opened({}, [](KeyringVersion& next) { next.previous = Fingerprint(); }) == "conflict");
  CHECK(outcome([&] { return Draft::decode(as_bytes(KeyringFile{{base}, {}}.text())); }) == "malformed");
}

TEST_CASE("a root whose own revocation travels with the keyring approves no draft") {
  Draft draft(KeyringFile{{signed_by(first_version(), {0, 1})},
                          {Revocation::make(signer(0), today, Engine::preferred())}});
  std::vector<Block> signatures = signed_by(draft.version(), {0, 1, 2}).signatures;
  draft.add_signature(signatures[0]);
  draft.add_signature(signatures[1]);
  CHECK_FALSE(draft.finished());
  draft.add_signature(signatures[2]);
  CHECK(draft.finished().value().revocations.size() == 1);
  signatures[2].proof.back() ^= 1;
  CHECK(outcome([&] { draft.add_signature(signatures[2]); }) == "invalid");
}

TEST_CASE("every edit is told, and so is what it breaks") {
  const KeyringVersion before = first_version();
  const auto told = [&](const std::function<void(KeyringVersion&)>& edit) {
    KeyringVersion after = before;
    edit(after);
    const KeyringChanges found = compare_versions(&before, after, today);
    return join(found.changes, "; ") + " ! " + join(found.warnings, "; ");
  };
  const std::string five = key(5).describe();
  CHECK(told([](KeyringVersion&) {}) == " ! ");
  CHECK(told([](KeyringVersion& v) { v.name = "other"; }) ==
        R"(The name changes from "vendor" to "other" ! )");
  CHECK(told([](KeyringVersion& v) { v.roots[0].label = "new"; }) ==
        concat("Key ", key(0).describe(), " gets the label \"new\" ! "));
  CHECK(told([](KeyringVersion& v) { v.threshold = 1; }) ==
        "Each later version needs 1 of 3 roots, not 2 of 3 ! ");
  CHECK(told([](KeyringVersion& v) { revoke_key(v, key(7).fingerprint()); }) ==
        concat("Revokes ", to_hex(key(7).fingerprint()), ", which is not in the keyring ! "));
  CHECK(told([](KeyringVersion& v) { v.signers[0].scope.suites = {"testing"}; }) ==
        concat("Key ", five,
               " may sign deb,tar,file,release; suites testing (before: deb,tar,file,release) ! ",
               "what key ", five, " signed outside its new scope will stop verifying"));
  CHECK(told([](KeyringVersion& v) { revoke_key(v, key(5).fingerprint()); }) ==
        concat("Revokes the signing key ", key(5).describe_fully(), " ! everything that only key ", five,
               " signed will stop verifying; sign it again with another"));
  CHECK(
      told([](KeyringVersion& v) { v.signers_needed[Kind::tar] = 2; }) ==
      "Kind tar needs 2 signers, not 1 ! whatever of kind tar has fewer than 2 signers will stop verifying");
}

TEST_CASE("neither a label nor a pattern can pose as a limit") {
  const KeyringVersion before = first_version();
  KeyringVersion after = before;
  PublicKey posing = key(7);
  posing.label = R"(x"), which may sign deb; packages libfoo ()";
  add_signer(after, {posing, {.suites = {"*", "x; until 2027-01-01T00:00:00Z"}}});
  CHECK(
      compare_versions(&before, after, today).changes ==
      std::vector{concat("Adds the signing key ", to_hex(posing.fingerprint()), ' ', posing.scheme().name,
                         R"(, which may sign deb,tar,file,release; suites * "x; until 2027-01-01T00:00:00Z")",
                         R"(. Its label is "x\"), which may sign deb; packages libfoo (")")});
  CHECK(posing.describe().ends_with(R"label( ("x\"), which may sign deb; packages libfoo ("))label"));
}

TEST_CASE("a keyring keeps room for a later version, and one that has little left can still be edited") {
  KeyringVersion large = first_version();
  large.name.assign(64 * kib, 'n');
  // Copies of one signature fill the file most cheaply.
  KeyringFile full{{signed_by(large, {0, 1})}, {}};
  std::vector<Block>& signatures = full.versions[0].signatures;
  FieldWriter one;
  write_signature(one, signatures[0]);
  signatures.resize((keyring_file_limit - 100 * kib) / one.text().size(), Block(signatures[0]));

  Draft draft(std::move(full));
  CHECK(draft.text().size() > keyring_file_limit);
  CHECK(outcome([&] { draft.require_room(); }) == "limit");
  draft.edit([](KeyringVersion& version) { version.name = "short"; });
  CHECK(outcome([&] { draft.require_room(); }) == "ok");
  draft.edit([](KeyringVersion& version) { add_root(version, key(3)); });
  CHECK(outcome([&] { draft.require_room(); }) == "limit");
}

TEST_CASE("what a change of scope leaves unsaid stays") {
  const Scope old{.kinds = {Kind::deb}, .packages = {"libfoo*"}, .expires = today};
  CHECK(ScopeChange{}.applied_to(old) == old);
  CHECK(ScopeChange{.expires = end_of_time}.applied_to(old) ==
        Scope{.kinds = old.kinds, .packages = old.packages});
  CHECK(ScopeChange{.reach = Scope()}.applied_to(old) == Scope{.expires = today});
}
