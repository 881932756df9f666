// Schemes that are made on request, for experiments. A verifier knows only the listed ones.
#include "core/crypto/slhdsa/spelled.hpp"

#include "core/crypto/gravity/signing.hpp"
#include "core/crypto/registry/registry.hpp"
#include "core/crypto/slhdsa/slhdsa.hpp"

#include <mutex>

namespace spxsign {

const Scheme* find_or_spell_scheme(std::string_view name) {
  if (const Scheme* scheme = find_scheme(name)) {
    return scheme;
  }
  if (SPXSIGN_RESEARCH != 0 && name == gravity::test_set.name) {
    static const gravity::Gravity scheme(gravity::test_set);
    return &scheme;
  }
  const std::optional<slhdsa::Instance> instance = slhdsa::spelled_instance(name);
  if (!instance) {
    return nullptr;
  }
  static std::mutex guard;
  static std::vector<std::unique_ptr<Scheme>> spelled;
  const std::scoped_lock lock(guard);
  return spelled.emplace_back(slhdsa::make_scheme(*instance)).get();
}

} // namespace spxsign
