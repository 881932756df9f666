#include "core/format/key/authenticate.hpp"

#include "core/base/secret.hpp"

#include <sodium.h>

namespace spxsign {

AuthenticationTag authenticate(ByteView secret_key, std::string_view text) {
  const ByteView purpose = as_bytes("spxsign-authentication-1");
  SecretBuffer key(crypto_generichash_blake2b_KEYBYTES);
  crypto_generichash_blake2b(key.span().data(), key.size(), secret_key.data(), secret_key.size(),
                             purpose.data(), purpose.size());
  AuthenticationTag tag;
  crypto_generichash_blake2b(tag.bytes.data(), tag.bytes.size(), as_bytes(text).data(), text.size(),
                             key.view().data(), key.size());
  return tag;
}

} // namespace spxsign
