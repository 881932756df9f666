#include "core/crypto/registry/registry.hpp"

#include "core/base/text.hpp"
#include "core/crypto/gravity/gravity.hpp"
#include "core/crypto/slhdsa/slhdsa.hpp"
#include "core/crypto/sphincs256/sphincs256.hpp"

namespace spxsign {

namespace {

struct Registry {
  std::vector<std::unique_ptr<Scheme>> owned;
  std::vector<const Scheme*> listed;

  Registry() {
    listed.push_back(&default_scheme());
    for (const slhdsa::Instance& instance : slhdsa::named_instances()) {
      add(slhdsa::make_scheme(instance));
    }
    if (SPXSIGN_RESEARCH != 0) {
      add(sphincs256::make_scheme(sphincs256::Variant::simpira));
      add(sphincs256::make_scheme(sphincs256::Variant::haraka));
      for (const gravity::Parameters& set : gravity::sets) {
        add(std::make_unique<gravity::Gravity>(set));
      }
    }
  }

  void add(std::unique_ptr<Scheme> scheme) {
    listed.push_back(scheme.get());
    owned.push_back(std::move(scheme));
  }
};

} // namespace

std::span<const Scheme* const> all_schemes() {
  static const Registry registry;
  return registry.listed;
}

const Scheme& default_scheme() {
  static const std::unique_ptr<Scheme> scheme = sphincs256::make_scheme(sphincs256::Variant::chacha);
  return *scheme;
}

const Scheme* find_scheme(std::string_view name) {
  if (name == default_scheme().name) {
    return &default_scheme(); // Most runs need no other, and save making them.
  }
  for (const Scheme* scheme : all_schemes()) {
    if (equal_ignoring_case(name, scheme->name)) {
      return scheme;
    }
  }
  return nullptr;
}

} // namespace spxsign
