// From a keyring's file to what a client believes: first contact, and every update after it.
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

/// Whether `file` starts from the same first version as `known`. An id alone could be copied.
bool is_same_keyring(const Keyring& known, const KeyringFile& file);

/// The newer state that `file` leads to; nothing if it is the known one or older. Throws if it does not
/// descend from `known`, or lacks signatures. A version that has expired is followed too: it verifies
/// nothing, but what it revokes must not be lost. Up to the version `pin`, roots in `revoked` count.
std::optional<Keyring> follow_keyring(const Keyring& known, const KeyringFile& file, const Revoked& revoked,
                                      std::optional<Fingerprint> pin = {});

/// The versions of a file that was followed or adopted, with no signatures but those that hold: one at most
/// for each root of that version or an earlier one.
std::vector<SignedVersion> verified_versions(const KeyringFile& file);

/// Throws Reason::expired.
void require_current(const KeyringVersion& version, Time now);

} // namespace spxsign
