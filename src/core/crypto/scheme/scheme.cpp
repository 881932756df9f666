#include "core/crypto/scheme/scheme.hpp"

namespace spxsign {

Engine Engine::preferred(unsigned threads) { return {.backend = &preferred_backend(), .threads = threads}; }

Message message_of(ByteView bytes) {
  return [bytes](const std::function<void(ByteView)>& sink) { sink(bytes); };
}

bool Scheme::verify(ByteView public_key, const Message& message, ByteView context, ByteView signature,
                    const Engine& engine) const {
  return public_key.size() == public_key_size && signature.size() == signature_size &&
         context.size() <= max_context_size() && holds(signature, public_key, message, context, engine);
}

std::vector<bool> Scheme::verify_each(ByteView public_key, std::span<const Claim> claims, ByteView context,
                                      const Engine& engine) const {
  std::vector<bool> valid;
  for (const Claim& claim : claims) {
    valid.push_back(verify(public_key, claim.message, context, claim.signature, engine));
  }
  return valid;
}

} // namespace spxsign
