#include "core/format/keyring/following.hpp"

#include "core/base/text.hpp"

#include <algorithm>

namespace spxsign {

bool is_same_keyring(const Keyring& known, const KeyringFile& file) {
  return !file.versions.empty() && file.versions.front().version.id == known.current.id &&
         file.versions.front().version.fingerprint() == known.origin;
}

std::optional<Keyring> follow_keyring(const Keyring& known, const KeyringFile& file, const Revoked& revoked,
                                      std::optional<Fingerprint> pin) {
  const Versions versions = file.versions;
  check_links(versions);
  const KeyringVersion& last = versions.back().version;
  if (!is_same_keyring(known, file)) {
    throw broken_chain(last, concat("is another keyring than the trusted ", known.current.name));
  }
  if (last.serial < known.current.serial || last.fingerprint() == known.current.fingerprint()) {
    return std::nullopt;
  }
  if (last.serial == known.current.serial) {
    throw broken_chain(last, "differs from the version that was accepted under the same serial");
  }
  const auto seen = static_cast<std::size_t>(std::ranges::count_if(
      versions, [&](const SignedVersion& old) { return old.version.serial <= known.current.serial; }));
  if (versions[seen - 1].version.fingerprint() != known.anchor) {
    throw broken_chain(last, "does not descend from the roots that are trusted");
  }
  const std::size_t trusted = std::max(seen, pin ? count_up_to(versions, *pin) : 0);
  Keyring state = known;
  advance(state, versions.first(trusted), seen, {});
  advance(state, versions, trusted, revoked);
  return state;
}

std::vector<SignedVersion> verified_versions(const KeyringFile& file) {
  std::vector<SignedVersion> verified;
  std::map<Fingerprint, const PublicKey*> roots;
  for (const auto& [version, signatures] : file.versions) {
    for (const PublicKey& root : version.roots) {
      roots.emplace(root.fingerprint(), &root);
    }
    const Digests digests = Digests::of(as_bytes(version.text()));
    std::vector<Block>& kept = verified.emplace_back(SignedVersion{version, {}}).signatures;
    auto yet_to_sign = roots;
    for (const Block& block : signatures) {
      if (const auto root = yet_to_sign.find(block.statement.key);
          root != yet_to_sign.end() && attests(block, *root->second, Kind::keyring, digests)) {
        kept.push_back(block.without_evidence());
        yet_to_sign.erase(root);
      }
    }
  }
  return verified;
}

} // namespace spxsign
