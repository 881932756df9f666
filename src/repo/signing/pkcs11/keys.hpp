// Finds or makes the key pair that a URI names.
#pragma once

#include "repo/signing/pkcs11/session.hpp"

namespace spxsign::pkcs11 {

/// `half` is CKO_PUBLIC_KEY or CKO_PRIVATE_KEY. Throws if several match, or if the one is not for SLH-DSA.
std::optional<CK_OBJECT_HANDLE> find_key(const Session& session, const Uri& uri, CK_OBJECT_CLASS half);

/// The private key can sign, and can never leave the token. Throws, and leaves nothing, if the URI's label or
/// id is in use.
void generate_key_pair(const Slot& slot, const Uri& uri, CK_ULONG parameter_set);

} // namespace spxsign::pkcs11
