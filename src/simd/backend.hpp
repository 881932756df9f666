// A back end is a table of kernels. All back ends compute the same functions.
#pragma once

#include "simd/kernels.hpp"

namespace spxsign::simd {

/// The kernels that have a faster version on a CPU with the SHA extensions.
struct Sha256Kernels {
  Sha2Kernel<u32> blocks;
  TweakedHash tweaked;
};

/// The kernels that are built on the AES round. They are null in a build without the research tier.
struct AesKernels {
  MaskedHash simpira;
  MaskedHash haraka;
  TweakedHash tweaked_haraka;
  PermutationKernel haraka512;

  /// Haraka with six rounds. It ignores the masks.
  MaskedHash gravity_haraka;
  /// Computes the round keys from the first eight words.
  void (*expand_key)(AesRoundKeys& keys);
  void (*counter_mode)(Rows nodes, const AesRoundKeys& keys, const AesCounter& counter, size_t count);
};

struct Backend {
  const char* name;
  Moves moves;

  BlakeKernel<u32> blake256;
  BlakeKernel<u64> blake512;
  KeystreamKernel keystream;
  MaskedHash chacha;

  Sha256Kernels sha256;
  Sha2Kernel<u64> sha512_blocks;
  /// Has no `chain`, since F is SHA-256 in every SHA2 instance.
  TweakedHash tweaked_sha512;

  PermutationKernel keccak;
  TweakedHash tweaked_shake;

  AesKernels aes;
};

} // namespace spxsign::simd
