#include "core/format/keyring/catching_up.hpp"

#include "core/base/text.hpp"
#include "core/format/keyring/following.hpp"

#include <algorithm>

namespace spxsign {
namespace {

/// Whoever holds a revoked key is not to be taken for one of the team, so it is asked for no spare signature.
bool is_ended(const KeyringFile& file, const Fingerprint& key) {
  return file.versions.back().version.revoked.contains(key) || file.self_revoked().contains(key);
}

/// The roots of the anchor before `change` that could still sign for it, and how many have.
struct Backing {
  Backing(const KeyringFile& file, std::size_t change, Revoked revoked) {
    const std::span anchors = std::span(file.versions).first(count_anchors(file));
    for (const SignedVersion& earlier : anchors.first(change)) {
      revoked.insert(earlier.version.revoked.begin(), earlier.version.revoked.end());
    }
    const KeyringVersion& authority = anchors[change - 1].version;
    for (const SignedVersion& later : anchors.subspan(change)) {
      const std::vector<const PublicKey*> roots = approving_roots(later, authority, revoked);
      standing.insert(roots.begin(), roots.end());
    }
    for (const PublicKey& root : authority.roots) {
      if (!standing.contains(&root) && !revoked.contains(root.fingerprint()) &&
          !is_ended(file, root.fingerprint())) {
        absent.push_back(root.describe());
      }
    }
  }

  std::set<const PublicKey*> standing;
  std::vector<std::string> absent;
};

/// The file as it was when it had only its first `count` versions.
KeyringFile earlier_file(const KeyringFile& file, std::size_t count) {
  const std::span versions = std::span(file.versions).first(count);
  return {{versions.begin(), versions.end()}, {}};
}

} // namespace

std::size_t count_anchors(const KeyringFile& file) {
  const std::size_t count = file.versions.size();
  return count > 1 && file.versions.back().version.has_same_roots(file.versions[count - 2].version)
             ? count - 1
             : count;
}

std::optional<Error> find_stranded(const KeyringFile& file, const Revoked& revoked) {
  const auto can_follow = [&](std::size_t versions_known) {
    try {
      return follow_keyring(adopt_keyring(earlier_file(file, versions_known)), file, revoked).has_value();
    } catch (const Error& error) {
      return error.reason() == Reason::threshold ? false : throw Error(error);
    }
  };
  // A client that is further behind takes the same steps and more, so the first that gets through is enough.
  std::size_t stuck = 0;
  while (stuck + 1 < file.versions.size() && !can_follow(stuck + 1)) {
    ++stuck;
  }
  if (stuck == 0) {
    return std::nullopt;
  }
  const std::vector<std::string> absent = Backing(file, stuck, revoked).absent;
  const bool spare_helps = stuck < count_anchors(file) && !absent.empty();
  const KeyringVersion& version = file.versions[stuck].version;
  return Error(Reason::threshold,
               concat("clients that have not seen version ", version.serial, " of keyring ", version.name,
                      " may never follow it, as a root that signed it is revoked"),
               concat(spare_helps ? concat("have root ", join(absent, " or "),
                                           " add a spare signature with 'spxsign keyring sign', and ")
                                  : "",
                      "publish a version that revokes that root, with 'spxsign keyring revoke'"));
}

void drop_stranding_revocations(KeyringFile& file) {
  if (file.versions.empty() || file.revocations.empty() || !find_stranded(file, file.self_revoked())) {
    return;
  }
  const Revoked& by_keyring = file.versions.back().version.revoked;
  std::erase_if(file.revocations, [&](const Revocation& revocation) {
    const Fingerprint& key = revocation.key().fingerprint();
    return by_keyring.contains(key) && std::ranges::any_of(file.versions, [&](const SignedVersion& each) {
             return each.version.find_root(key) != nullptr;
           });
  });
}

std::vector<std::string> missing_spares(const KeyringFile& file) {
  std::vector<std::string> lines;
  for (std::size_t change = 1; change < count_anchors(file); ++change) {
    const Backing backing(file, change, file.self_revoked());
    if (backing.standing.size() <= file.versions[change - 1].version.threshold && !backing.absent.empty()) {
      lines.push_back(
          concat("the change of roots in version ", file.versions[change].version.serial,
                 " has no spare signature: if a root that signed it is ever revoked, clients that "
                 "have not seen it are stranded; have root ",
                 join(backing.absent, " or "),
                 " run 'spxsign keyring sign' on the keyring, before that key is destroyed"));
    }
  }
  return lines;
}

const KeyringVersion& last_anchor(const KeyringFile& file) {
  return file.versions.at(count_anchors(file) - 1).version;
}

const KeyringVersion* spare_authority(const KeyringFile& file, const Fingerprint& key) {
  const std::span anchors = std::span(file.versions).first(count_anchors(file));
  for (std::size_t count = anchors.size(); count > 1 && !is_ended(file, key); --count) {
    const KeyringVersion& authority = anchors[count - 2].version;
    if (const PublicKey* const root = authority.find_root(key)) {
      return std::ranges::count(approving_roots(anchors.back(), authority), root) == 0 ? &authority : nullptr;
    }
  }
  return nullptr;
}

bool add_spare(KeyringFile& file, const Block& signature) {
  const Fingerprint& key = signature.statement.key;
  const KeyringVersion* const authority = spare_authority(file, key);
  if (authority == nullptr || !attests(signature, *authority->find_root(key), Kind::keyring,
                                       Digests::of(as_bytes(last_anchor(file).text())))) {
    return false;
  }
  file.versions[count_anchors(file) - 1].signatures.push_back(signature);
  return true;
}

} // namespace spxsign
