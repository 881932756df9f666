// Keys as other programs keep them: PKCS#8 and SubjectPublicKeyInfo (RFC 9909), or bare bytes.
#pragma once

#include "core/crypto/scheme/scheme.hpp"

namespace spxsign {

enum class KeyForm { pem, der, raw };

struct ForeignKey {
  const Scheme* scheme = nullptr;
  bool is_secret = false;
  SecretBuffer bare;
};

/// PEM or DER; or, if `scheme` is given, bare bytes too, whose length tells secret from public.
ForeignKey decode_foreign_key(ByteView bytes, const Scheme* scheme);

/// `bare` is a secret or a public key. Only the sets of FIPS 205 have an identifier for PEM and DER.
SecretBuffer encode_foreign_key(const Scheme& scheme, ByteView bare, KeyForm form);

} // namespace spxsign
