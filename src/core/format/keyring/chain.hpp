// From a keyring's file to what a client believes.
#pragma once

#include "core/format/keyring/keyring_file.hpp"

namespace spxsign {

/// Keeps a quorum that has turned bad from using up the serials.
inline constexpr std::uint64_t most_serial_step = std::uint64_t{1} << 20;

/// What a client keeps of a keyring.
struct Keyring {
  KeyringVersion current;
  /// The fingerprints of the first version, and of the last one so far that changed the roots.
  Fingerprint origin;
  Fingerprint anchor;
  /// Every key that any version revoked.
  Revoked revoked;
  /// Whether trust has ever passed through a root of the research tier.
  bool research_roots = false;
};

/// The roots of `authority` that signed `candidate`, each once, leaving out the `revoked`.
std::vector<const PublicKey*> approving_roots(const SignedVersion& candidate, const KeyringVersion& authority,
                                              const Revoked& revoked = {});

/// First contact. Checks that the file holds together, which shows nothing about who made it: for that, `pin`
/// is the fingerprint of any version in it. Roots in `revoked` do not count from that version on.
Keyring adopt_keyring(const KeyringFile& file, const Revoked& revoked = {},
                      std::optional<Fingerprint> pin = {});

/// Throws Reason::expired.
void require_current(const KeyringVersion& version, Time now);

// The steps that first contact shares with following.hpp.
using Versions = std::span<const SignedVersion>;
Error broken_chain(const KeyringVersion& version, std::string_view detail);
/// Checks the links between versions, but no signature.
void check_links(Versions versions);
/// How many versions there are up to the one with this fingerprint; 0 if there is none.
std::size_t count_up_to(Versions versions, const Fingerprint& pin);
/// Moves `state` through `versions[from]` and those after it, each of which needs a threshold of the roots
/// before it and of its own.
void advance(Keyring& state, Versions versions, std::size_t from, const Revoked& revoked);

} // namespace spxsign
