// From the keyring that a client knows to a newer one.
#pragma once

#include "core/format/keyring/chain.hpp"

namespace spxsign {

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

} // namespace spxsign
