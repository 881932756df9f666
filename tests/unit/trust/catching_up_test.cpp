#include "core/format/keyring/catching_up.hpp"
#include "core/format/keyring/draft.hpp"
#include "unit/trust/cast.hpp"

using namespace spxsign;
using namespace spxsign::test;

namespace {

/// Root 3 takes the place of root 0, and only the roots that stay sign that.
KeyringFile after_rotation() {
  KeyringVersion second = following(first_version(), 2);
  second.roots[0] = key(3);
  return {{signed_by(first_version(), {0, 1}), signed_by(second, {1, 2})}, {}};
}

KeyringFile finish(Draft draft, const std::vector<std::size_t>& roots) {
  for (const Block& signature : signed_by(draft.version(), roots).signatures) {
    draft.add_signature(signature);
  }
  return draft.finished().value();
}

/// Root 1 has revoked itself, and root 4 takes its place.
Draft after_theft(KeyringFile file, void (*take_out)(KeyringVersion&, const Fingerprint&)) {
  file.revocations = {Revocation::make(signer(1), today, Engine::preferred())};
  Draft draft(std::move(file));
  draft.edit([&](KeyringVersion& version) {
    add_root(version, key(4));
    take_out(version, key(1).fingerprint());
  });
  return draft;
}

Block spare_by(std::size_t root, const KeyringFile& file) {
  return signed_by(last_anchor(file), {root}).signatures[0];
}

} // namespace

TEST_CASE("a spare signature is asked for, and keeps clients within reach of any one revocation") {
  KeyringFile file = after_rotation();
  const Revoked stolen{key(1).fingerprint()};
  REQUIRE(missing_spares(file).size() == 1);
  CHECK(missing_spares(file)[0].find(key(0).describe()) != std::string::npos);
  CHECK_FALSE(find_stranded(file, {}));
  CHECK(find_stranded(file, stolen).value().hint().find(key(0).describe()) != std::string::npos);

  CHECK_FALSE(add_spare(file, spare_by(1, file)));
  CHECK_FALSE(add_spare(file, spare_by(5, file)));
  CHECK_FALSE(add_spare(file, file.versions[0].signatures[0]));
  CHECK(add_spare(file, spare_by(0, file)));
  CHECK(missing_spares(file).empty());
  file = finish(Draft(file), {2, 3});
  for (const std::size_t root : {0U, 1U}) {
    CHECK_FALSE(find_stranded(file, {key(root).fingerprint()}));
  }
  // Root 2 signed the current version, which only a new one can make up for.
  CHECK(find_stranded(file, {key(2).fingerprint()}).value().hint().starts_with("publish a version"));
}

TEST_CASE("a root that was retired two changes ago can still add a spare signature, even beside a draft") {
  KeyringFile file = finish(after_theft(after_rotation(), remove_key), {2, 3});
  CHECK(find_stranded(file, file.self_revoked()).value().cause().find("version 2") != std::string::npos);
  Draft open(file);
  CHECK(add_spare(file, spare_by(0, file)));
  CHECK_FALSE(find_stranded(file, file.self_revoked()));
  open.carry(file);
  CHECK_FALSE(find_stranded(finish(open, {2, 3}), file.self_revoked()));
}

TEST_CASE("a keyring that revokes a root drops that root's own revocation, if it strands anyone") {
  Draft draft = after_theft(after_rotation(), revoke_key);
  KeyringFile published = after_rotation();
  published.revocations = {Revocation::make(signer(5), today, Engine::preferred())};
  draft.carry(published);
  draft.edit([](KeyringVersion& version) { revoke_key(version, key(5).fingerprint()); });
  CHECK(finish(draft, {2, 3}).self_revoked() == Revoked{key(5).fingerprint()});

  KeyringFile revoked = finish(draft, {2, 3});
  CHECK_FALSE(add_spare(revoked, spare_by(1, revoked)));
  CHECK(join(missing_spares(revoked), " ").find(key(1).describe()) == std::string::npos);

  KeyringFile spared = after_rotation();
  CHECK(add_spare(spared, spare_by(0, spared)));
  CHECK(finish(after_theft(spared, revoke_key), {2, 3}).self_revoked() == Revoked{key(1).fingerprint()});
}
