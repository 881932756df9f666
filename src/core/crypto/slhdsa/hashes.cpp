#include "core/crypto/slhdsa/hashes.hpp"

#include "core/crypto/hash/sha2.hpp"
#include "core/crypto/hash/sponge.hpp"

namespace spxsign::slhdsa {

namespace {

/// Every SHA-2 call starts with a block of PK.seed and zeros, which is compressed here once.
template <class Hash, class Word>
void absorb_seed_block(const simd::Backend& backend, ByteView pk_seed, Word* state) {
  std::array<std::uint8_t, Hash::block_size> block{};
  std::ranges::copy(pk_seed, block.begin());
  Hash hash(backend);
  hash.update(block);
  std::ranges::copy(hash.state(), state);
}

void derive_haraka_constants(const simd::Backend& backend, ByteView pk_seed, simd::TweakKey& key) {
  std::array<std::uint8_t, sizeof key.haraka_constants> bytes{};
  Sponge sponge = Sponge::haraka(backend, simd::haraka_constants);
  sponge.update(pk_seed);
  sponge.finish(bytes);
  load_words<std::endian::little, std::uint32_t>(bytes, key.haraka_constants);
}

} // namespace

Hashes::Hashes(const Instance& of, const simd::Backend& kernels, ByteView pk_seed)
    : instance(of), parameters(of.parameters), backend(kernels) {
  key_.node_words = parameters.n / 4;
  load_words<std::endian::little, std::uint32_t>(pk_seed, key_.seed);
  switch (instance.family) {
  case Family::sha2:
    short_ = long_ = &backend.sha256.tweaked;
    absorb_seed_block<Sha256>(backend, pk_seed, key_.sha256_state);
    if (parameters.needs_sha512()) {
      long_ = &backend.tweaked_sha512;
      absorb_seed_block<Sha512>(backend, pk_seed, key_.sha512_state);
    }
    break;
  case Family::shake: short_ = long_ = &backend.tweaked_shake; break;
  case Family::haraka:
    short_ = long_ = &backend.aes.tweaked_haraka;
    derive_haraka_constants(backend, pk_seed, key_);
    break;
  }
}

void Hashes::plain_f(const Address& address, Rows nodes, std::size_t count) const {
  short_->chain(key_, address, nodes, 1, count);
}

void Hashes::chain(Address address, Rows nodes, unsigned steps, std::size_t count) const {
  if (!instance.rules.robust && steps > 0) {
    short_->chain(key_, address, nodes, steps, count);
    return;
  }
  for (; steps > 0; --steps, ++address.step_or_index.base) {
    short_->mask(key_, address, nodes, 1, count);
    short_->chain(key_, address, nodes, 1, count);
  }
}

void Hashes::compress(const Address& address, Rows out, Rows in, std::size_t inputs,
                      std::size_t count) const {
  if (instance.rules.robust) {
    long_->mask(key_, address, in, inputs, count);
  }
  long_->hash(key_, address, out, in, inputs, count);
}

} // namespace spxsign::slhdsa
