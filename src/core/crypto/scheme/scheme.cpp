#include "core/crypto/scheme/scheme.hpp"

#include "simd/dispatch.hpp"

namespace spxsign {

std::string_view tier_name(Tier tier) {
  switch (tier) {
  case Tier::primary: return "default";
  case Tier::standard: return "standard";
  case Tier::limited: return "limited";
  case Tier::research: break;
  }
  return "research";
}

Engine Engine::preferred(unsigned threads) { return {.backend = &preferred_backend(), .threads = threads}; }

Engine Engine::independent() const {
  // Someone who forces a slower back end may distrust the faster ones, so prefer a still slower one as the
  // second.
  const auto all = simd::backends();
  Engine other = *this;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (backend_name(*this) == all[i].name) {
      other.backend = &all[(i + 1) % all.size()];
    }
  }
  return other;
}

std::string_view backend_name(const Engine& engine) { return engine.backend->name; }

Message message_of(ByteView bytes) {
  return [bytes](const std::function<void(ByteView)>& sink) { sink(bytes); };
}

bool Scheme::verify(ByteView public_key, const Message& message, ByteView context, ByteView signature,
                    const Engine& engine) const {
  return public_key.size() == public_key_size && signature.size() == signature_size &&
         context.size() <= max_context_size() && holds(signature, public_key, message, context, engine);
}

} // namespace spxsign
