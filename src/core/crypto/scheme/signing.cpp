#include "core/crypto/scheme/signing.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/crypto/scheme/stack.hpp"

#include <algorithm>

namespace spxsign {

void SigningScheme::require_size(std::string_view what, std::size_t size, std::size_t wanted) const {
  if (size != wanted) {
    throw Error(Reason::malformed,
                concat(what, " has ", count_of(size, "byte"), ", but ", scheme_.name, " takes ", wanted),
                "check that it belongs to this algorithm");
  }
}

void SigningScheme::require_same_key(ByteView in_secret_key, ByteView in_public_key) {
  if (!equal_in_constant_time(in_secret_key, in_public_key)) {
    throw Error(Reason::malformed, "the secret key does not belong to the public key",
                "restore the key from a backup");
  }
}

KeyPair SigningScheme::generate(ByteView random, const Engine& engine) const {
  require_size("the random input", random.size(), scheme_.random_size);
  const StackWiper wiper;
  KeyPair key;
  make_public_part(random, key, engine);
  key.secret_key = secret_key_of(random, key.public_key);
  return key;
}

SecretBuffer SigningScheme::secret_key_of(ByteView random, ByteView public_key) const {
  require_size("the random input", random.size(), scheme_.random_size);
  require_size("the public key", public_key.size(), scheme_.public_key_size);
  // Whatever a secret key holds beyond the random bytes is the end of the public key.
  SecretBuffer secret_key(scheme_.secret_key_size);
  const auto rest = std::ranges::copy(random, secret_key.span().begin()).out;
  std::ranges::copy(public_key.last(scheme_.secret_key_size - scheme_.random_size), rest);
  return secret_key;
}

Buffer SigningScheme::sign(const KeyPair& key, const Message& message, ByteView context, ByteView randomizer,
                           const Engine& engine) const {
  require_size("the secret key", key.secret_key.size(), scheme_.secret_key_size);
  require_size("the public key", key.public_key.size(), scheme_.public_key_size);
  require_size("the top tree", key.top_tree.size(), top_tree_size());
  if (!randomizer.empty()) {
    require_size("the randomizer", randomizer.size(), scheme_.randomizer_size);
  }
  if (context.size() > scheme_.max_context_size()) {
    throw Error(Reason::usage,
                concat("the context has ", count_of(context.size(), "byte"), ", but ", scheme_.name,
                       " takes at most ", scheme_.max_context_size()),
                scheme_.takes_context ? "shorten it" : "leave it out");
  }
  const StackWiper wiper;
  Buffer signature(scheme_.signature_size);
  try {
    make_signature(signature, key, message, context, randomizer, engine);
  } catch (...) {
    wipe(signature.data(), signature.size()); // A faulty signature can give away a one-time key.
    throw;
  }
  declassify(signature.data(), signature.size());
  return signature;
}

} // namespace spxsign
