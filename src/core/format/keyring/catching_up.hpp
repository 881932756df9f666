// Whether clients that are behind can still follow a keyring's file once a root is revoked, and the spare
// signatures that see to it. This is the publisher's view of the rules in chain.cpp.
#pragma once

#include "core/format/keyring/chain.hpp"

namespace spxsign {

/// How many of the file's versions are anchors, which every later file carries: all, or all but the last.
std::size_t count_anchors(const KeyringFile& file);

/// Follows the file as a client at each anchor would that knows of `revoked`. Returns who is left behind.
std::optional<Error> find_stranded(const KeyringFile& file, const Revoked& revoked);

/// Takes out each root's own revocation that strands clients, once the keyring has revoked that root itself.
/// The keyring's word ends the root from that version on, and leaves its earlier signatures standing.
void drop_stranding_revocations(KeyringFile& file);

/// A line for each change of roots that one more revocation would put out of reach, saying who can help.
std::vector<std::string> missing_spares(const KeyringFile& file);

/// A spare signature goes on the last anchor, where it stays for good and counts for every earlier change.
const KeyringVersion& last_anchor(const KeyringFile& file);

/// The last version before that anchor in which `key` was a root. Null if it never was, or has signed
/// already, or is revoked.
const KeyringVersion* spare_authority(const KeyringFile& file, const Fingerprint& key);

/// Returns false, and changes nothing, unless the block is a spare signature that holds.
bool add_spare(KeyringFile& file, const Block& signature);

} // namespace spxsign
