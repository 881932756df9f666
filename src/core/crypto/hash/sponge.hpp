// SHAKE256 (FIPS 202) and the Haraka sponge of SPHINCS+ over a stream. They pad alike.
#pragma once

#include "core/base/secret.hpp"
#include "simd/backend.hpp"

namespace spxsign {

class Sponge {
public:
  static Sponge shake256(const simd::Backend& backend);
  /// The round constants must outlive the sponge.
  static Sponge haraka(const simd::Backend& backend, const std::uint32_t* constants);

  void update(ByteView bytes);
  /// Ends the stream and fills `out`.
  void finish(MutableBytes out);

private:
  Sponge(simd::PermutationKernel permute, const std::uint32_t* constants, std::size_t rate)
      : permute_(permute), constants_(constants), rate_(rate) {}

  void add(std::size_t place, std::uint8_t byte);
  void turn_if_full();

  simd::PermutationKernel permute_;
  const std::uint32_t* constants_;
  std::size_t rate_;
  std::size_t place_ = 0;
  Secret<std::array<std::uint32_t, 50>> state_;
};

} // namespace spxsign
