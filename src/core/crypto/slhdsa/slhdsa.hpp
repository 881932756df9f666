// SLH-DSA (FIPS 205) and the other members of the SPHINCS+ family.
#pragma once

#include "core/crypto/slhdsa/instances.hpp"

#include <memory>

namespace spxsign::slhdsa {

class SlhDsa final : public Scheme {
public:
  explicit SlhDsa(const Instance& of);

  const Instance instance;

private:
  [[nodiscard]] bool holds(ByteView signature, ByteView public_key, const Message& message, ByteView context,
                           const Engine& engine) const override;
};

std::unique_ptr<Scheme> make_scheme(const Instance& instance);

/// Null for a scheme of another family.
const Instance* instance_of(const Scheme& scheme);

} // namespace spxsign::slhdsa
