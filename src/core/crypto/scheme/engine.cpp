// The part of scheme.hpp that names tiers and back ends, and finds a second back end.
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

std::string_view backend_name(const Engine& engine) { return engine.backend->name; }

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

} // namespace spxsign
