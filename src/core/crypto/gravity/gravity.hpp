// Gravity-SPHINCS, byte for byte as its designers' code computes it, in the compact form.
#pragma once

#include "core/crypto/gravity/hashes.hpp"
#include "core/crypto/scheme/scheme.hpp"
#include "core/crypto/tree/chains.hpp"

#include <optional>

namespace spxsign::gravity {

/// The length of a signature varies with its octopus. As a `Scheme`, whose signatures have one size, this
/// takes only a signature that is filled up with zeros to the longest.
class Gravity final : public Scheme {
public:
  explicit Gravity(const Parameters& set);

  /// The length of the valid signature that `bytes` start with. Nothing if they start with none.
  [[nodiscard]] std::optional<std::size_t> valid_length(ByteView bytes, ByteView public_key,
                                                        const Message& message, const Engine& engine) const;

  const Parameters parameters;

private:
  [[nodiscard]] bool holds(ByteView signature, ByteView public_key, const Message& message, ByteView context,
                           const Engine& engine) const override;
};

Node digest_of(const simd::Backend& backend, const Message& message);

/// As in SPHINCS-256, but the high nibble of each byte of the message comes first.
Digits wots_digits(ByteView message);

} // namespace spxsign::gravity
