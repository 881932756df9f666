#include "core/format/key/secret_key.hpp"

#include "core/base/text.hpp"

#include <algorithm>

#include <sodium.h>

namespace spxsign {

SecretBuffer expand_seed(const Scheme& scheme, ByteView seed, KeyUse use) {
  constexpr std::size_t block_size = crypto_generichash_blake2b_BYTES_MAX;
  if (seed.size() != key_seed_size) {
    throw Error(Reason::malformed, concat("a seed has ", key_seed_size, " bytes, not ", seed.size()),
                "check that it belongs to a key of spxsign");
  }
  const std::size_t blocks = (scheme.random_size + block_size - 1) / block_size;
  SecretBuffer random(blocks * block_size);
  for (std::size_t i = 0; i < blocks; ++i) {
    const std::string input = concat(use == KeyUse::real ? "spxsign-key-1" : "spxsign-rehearsal-key-1", '\0',
                                     scheme.name, '\0', static_cast<char>(i));
    crypto_generichash_blake2b(random.span().subspan(i * block_size).data(), block_size,
                               as_bytes(input).data(), input.size(), seed.data(), seed.size());
  }
  random.truncate(scheme.random_size);
  return random;
}

SecretKey SecretKey::from_seed(const Scheme& scheme, ByteView seed, const Engine& engine,
                               Redundancy redundancy, KeyUse use) {
  KeyPair pair = generate_checked(scheme, expand_seed(scheme, seed, use).view(), redundancy, engine);
  PublicKey public_key(scheme, std::move(pair.public_key));
  public_key.rehearsal = use == KeyUse::rehearsal;
  return {std::move(public_key), SecretBuffer::copy_of(seed), std::move(pair.secret_key),
          std::move(pair.top_tree)};
}

KeyPair rebuild_key_pair(const Scheme& scheme, ByteView bare, Redundancy redundancy, const Engine& engine) {
  if (bare.size() != scheme.secret_key_size) {
    throw Error(Reason::malformed,
                concat("holds ", count_of(bare.size(), "byte"), ", but a secret key of ", scheme.name,
                       " has ", scheme.secret_key_size),
                "check the algorithm and the file");
  }
  KeyPair pair = generate_checked(scheme, bare.first(scheme.random_size), redundancy, engine);
  if (!equal_in_constant_time(pair.secret_key.view(), bare)) {
    throw Error(Reason::malformed,
                concat("is not a key of ", scheme.name, ": its root does not follow from its seeds"),
                "check the algorithm and the file");
  }
  return pair;
}

SecretKey SecretKey::from_bare(const Scheme& scheme, ByteView bare, const Engine& engine) {
  KeyPair pair = rebuild_key_pair(scheme, bare, Redundancy::repeat, engine);
  return {PublicKey(scheme, std::move(pair.public_key)),
          {},
          std::move(pair.secret_key),
          std::move(pair.top_tree)};
}

} // namespace spxsign
