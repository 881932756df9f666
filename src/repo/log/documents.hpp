// What stands in a log for a keyring and for a revocation: the statements of their signatures, which name
// them by their digests. The texts themselves can be longer than an entry.
#pragma once

#include "core/format/keyring/chain.hpp"
#include "core/format/keyring/following.hpp"

namespace spxsign {

/// Adds each root's signature that holds, and each revocation's. The versions must have been adopted.
inline void add_document_signatures(std::vector<Block>& signatures, const KeyringFile& file) {
  for (const SignedVersion& version : verified_versions(file)) {
    signatures.insert(signatures.end(), version.signatures.begin(), version.signatures.end());
  }
  for (const Revocation& revocation : file.revocations) {
    signatures.push_back(revocation.signature());
  }
}

} // namespace spxsign
