// A key pair in memory.
#pragma once

#include "core/format/key/public_key.hpp"
#include "core/format/key/redundancy.hpp"

namespace spxsign {

inline constexpr std::size_t key_seed_size = 32;

/// Whether a seed is expanded into a real key or into an unrelated one that is marked as a rehearsal.
enum class KeyUse { real, rehearsal };

/// The random bytes that key generation draws, from a seed that fits on paper.
SecretBuffer expand_seed(const Scheme& scheme, ByteView seed, KeyUse use);

/// From a secret key as other implementations lay it out. Throws if its halves do not belong together.
KeyPair rebuild_key_pair(const Scheme& scheme, ByteView bare, Redundancy redundancy, const Engine& engine);

struct SecretKey {
  static SecretKey from_seed(const Scheme& scheme, ByteView seed, const Engine& engine,
                             Redundancy redundancy = Redundancy::repeat, KeyUse use = KeyUse::real);
  static SecretKey from_bare(const Scheme& scheme, ByteView bare, const Engine& engine);

  PublicKey public_key;
  /// Empty for an imported key.
  SecretBuffer seed;
  SecretBuffer bare;
  /// Empty until it has been built, or read from an authenticated cache.
  Buffer top_tree;
};

} // namespace spxsign
