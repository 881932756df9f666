#include "core/crypto/scheme/checked.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/crypto/scheme/stack.hpp"

#include <algorithm>

namespace spxsign {

void CheckedScheme::require_size(std::string_view what, std::size_t size, std::size_t wanted) const {
  if (size != wanted) {
    throw Error(Reason::malformed,
                concat(what, " has ", count_of(size, "byte"), ", but ", name, " takes ", wanted),
                "check that it belongs to this algorithm");
  }
}

void CheckedScheme::require_same_key(ByteView in_secret_key, ByteView in_public_key) {
  if (!equal_in_constant_time(in_secret_key, in_public_key)) {
    throw Error(Reason::malformed, "the secret key does not belong to the public key",
                "restore the key from a backup");
  }
}

KeyPair CheckedScheme::generate(ByteView random, const Engine& engine) const {
  require_size("the random input", random.size(), random_size);
  const StackWiper wiper;
  KeyPair key;
  make_public_part(random, key, engine);
  key.secret_key = secret_key_of(random, key.public_key);
  return key;
}

SecretBuffer CheckedScheme::secret_key_of(ByteView random, ByteView public_key) const {
  require_size("the random input", random.size(), random_size);
  require_size("the public key", public_key.size(), public_key_size);
  // Whatever a secret key holds beyond the random bytes is the end of the public key.
  SecretBuffer secret_key(secret_key_size);
  const auto rest = std::ranges::copy(random, secret_key.span().begin()).out;
  std::ranges::copy(public_key.last(secret_key_size - random_size), rest);
  return secret_key;
}

Buffer CheckedScheme::sign(const KeyPair& key, const Message& message, ByteView context, ByteView randomizer,
                           const Engine& engine) const {
  require_size("the secret key", key.secret_key.size(), secret_key_size);
  require_size("the public key", key.public_key.size(), public_key_size);
  require_size("the top tree", key.top_tree.size(), top_tree_size);
  if (!randomizer.empty()) {
    require_size("the randomizer", randomizer.size(), randomizer_size);
  }
  if (context.size() > max_context_size()) {
    throw Error(Reason::usage,
                concat("the context has ", count_of(context.size(), "byte"), ", but ", name,
                       " takes at most ", max_context_size()),
                takes_context ? "shorten it" : "leave it out");
  }
  const StackWiper wiper;
  Buffer signature(signature_size);
  try {
    make_signature(signature, key, message, context, randomizer, engine);
  } catch (...) {
    wipe(signature.data(), signature.size()); // A faulty signature can give away a one-time key.
    throw;
  }
  declassify(signature.data(), signature.size());
  return signature;
}

bool CheckedScheme::verify(ByteView public_key, const Message& message, ByteView context, ByteView signature,
                           const Engine& engine) const {
  return public_key.size() == public_key_size && signature.size() == signature_size &&
         context.size() <= max_context_size() && holds(signature, public_key, message, context, engine);
}

} // namespace spxsign
