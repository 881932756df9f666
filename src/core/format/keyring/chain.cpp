#include "core/format/keyring/chain.hpp"

#include "core/base/text.hpp"

#include <algorithm>

namespace spxsign {
namespace {

std::string version_title(const KeyringVersion& version) {
  return concat("version ", version.serial, " of keyring ", version.name);
}

/// `line` is a version and those after it. That version must be signed by a threshold of the roots of
/// `authority`. A root that has since been revoked everywhere does not count. Another root can take its place
/// by signing a later version, since that names this one's digest. Otherwise one revocation would strand
/// every client that is behind.
void require_quorum(Versions line, const KeyringVersion& authority, const Revoked& by_keyring,
                    const Revoked& everywhere) {
  const SignedVersion& candidate = line.front();
  const std::size_t on_its_day = approving_roots(candidate, authority, by_keyring).size();
  Revoked excluded = by_keyring;
  excluded.insert(everywhere.begin(), everywhere.end());
  std::set<const PublicKey*> standing;
  for (std::size_t i = 0;
       i < line.size() && on_its_day >= authority.threshold && standing.size() < authority.threshold; ++i) {
    const std::vector<const PublicKey*> roots = approving_roots(line[i], authority, excluded);
    standing.insert(roots.begin(), roots.end());
  }
  const std::size_t count = on_its_day < authority.threshold ? on_its_day : standing.size();
  if (count >= authority.threshold) {
    return;
  }
  const auto is_wrong = [&, digests = Digests::of(as_bytes(candidate.version.text()))](const Block& block) {
    const PublicKey* const root = authority.find_root(block.statement.key);
    return root != nullptr && !attests(block, *root, Kind::keyring, digests);
  };
  if (std::ranges::any_of(candidate.signatures, is_wrong)) {
    throw Error(Reason::invalid, concat(version_title(candidate.version), " is not what its roots signed"),
                "do not use this file; ask the publisher for the current keyring");
  }
  throw Error(Reason::threshold,
              concat(version_title(candidate.version), " is signed by ", count, " of the ",
                     authority.threshold, " unrevoked roots that version ", authority.serial, " asks for"),
              on_its_day < authority.threshold
                  ? "the publisher must have more of those roots sign it"
                  : "the publisher must have another of those roots sign; or ask for the fingerprint of the "
                    "current version, and give it to 'spxsign trust add --fingerprint'");
}

} // namespace

Error broken_chain(const KeyringVersion& version, std::string_view detail) {
  return {Reason::conflict, concat(version_title(version), ' ', detail),
          "do not use this file; ask the publisher for the current keyring"};
}

void check_links(Versions versions) {
  if (versions.empty()) {
    throw Error(Reason::malformed, "is a revocation, not a keyring", "apply it with 'spxsign trust update'");
  }
  const KeyringVersion* before = nullptr;
  for (const auto& [version, signatures] : versions) {
    if (version.previous != (before != nullptr ? std::optional(before->fingerprint()) : std::nullopt) ||
        version.id != versions.front().version.id) {
      throw broken_chain(version, "does not follow from the version before it in the file");
    }
    const std::uint64_t floor = before != nullptr ? before->serial : 0;
    if (version.serial <= floor || version.serial - floor > most_serial_step) {
      throw broken_chain(version, concat("does not raise the serial by 1 to ", most_serial_step));
    }
    if (before != nullptr && &version != &versions.back().version && version.has_same_roots(*before)) {
      throw broken_chain(version, "is carried as a change of roots, but changes none");
    }
    before = &version;
  }
}

std::size_t count_up_to(Versions versions, const Fingerprint& pin) {
  std::size_t count = versions.size();
  while (count > 0 && versions[count - 1].version.fingerprint() != pin) {
    --count;
  }
  return count;
}

void advance(Keyring& state, Versions versions, std::size_t from, const Revoked& revoked) {
  for (std::size_t i = from; i < versions.size(); ++i) {
    const KeyringVersion& version = versions[i].version;
    require_quorum(versions.subspan(i), version, state.revoked, revoked);
    if (i == 0 || !version.has_same_roots(versions[i - 1].version)) {
      if (i > 0) {
        require_quorum(versions.subspan(i), versions[i - 1].version, state.revoked, revoked);
      }
      state.anchor = version.fingerprint();
    }
    state.revoked.insert(version.revoked.begin(), version.revoked.end());
    state.research_roots |= std::ranges::any_of(
        version.roots, [](const PublicKey& root) { return root.scheme().tier == Tier::research; });
  }
  state.current = versions.back().version;
}

std::vector<const PublicKey*> approving_roots(const SignedVersion& candidate, const KeyringVersion& authority,
                                              const Revoked& revoked) {
  const Digests digests = Digests::of(as_bytes(candidate.version.text()));
  std::vector<const PublicKey*> approving;
  for (const PublicKey& root : authority.roots) {
    if (!revoked.contains(root.fingerprint()) &&
        std::ranges::any_of(candidate.signatures, [&](const Block& block) {
          return attests(block, root, Kind::keyring, digests);
        })) {
      approving.push_back(&root);
    }
  }
  return approving;
}

Keyring adopt_keyring(const KeyringFile& file, const Revoked& revoked, std::optional<Fingerprint> pin) {
  const Versions versions = file.versions;
  check_links(versions);
  const std::size_t trusted = pin ? count_up_to(versions, *pin) : versions.size();
  if (trusted == 0) {
    throw Error(
        Reason::unexpected,
        concat("has the fingerprint ", to_hex(versions.back().version.fingerprint()), ", not ", to_hex(*pin)),
        "do not trust it; ask the publisher for the file and its fingerprint again");
  }
  Keyring state{.origin = versions.front().version.fingerprint()};
  advance(state, versions.first(trusted), 0, {});
  if (trusted == versions.size()) {
    require_quorum(versions.last(1), state.current, {}, revoked);
  }
  advance(state, versions, trusted, revoked);
  return state;
}

void require_current(const KeyringVersion& version, Time now) {
  if (has_expired(version.expires, now)) {
    throw Error(
        Reason::expired, concat(version_title(version), " expired on ", format_time(version.expires)),
        "get the current keyring from the publisher and run 'spxsign trust update', or check the clock");
  }
}

} // namespace spxsign
