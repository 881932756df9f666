// SHA-256 and SHA-512 (FIPS 180-4) over a stream.
#pragma once

#include "core/crypto/hash/backend.hpp"
#include "core/crypto/hash/block_buffer.hpp"
#include "simd/constants.hpp"

namespace spxsign {

using Sha256Digest = Bytes<32, struct Sha256Tag>;
using Sha512Digest = Bytes<64, struct Sha512Tag>;

template <class Word> constexpr std::array<Word, 8> sha2_initial_state() {
  std::array<Word, 8> state{};
  for (std::size_t i = 0; i < state.size(); ++i) {
    state[i] = static_cast<Word>(simd::sha512_initial_state[i] >> (64 - 8 * sizeof(Word)));
  }
  return state;
}

/// Section 5.1: a one bit, zeros and the length. It is written into `room`, which is two blocks of zeros.
MutableBytes sha2_padding(MutableBytes room, std::uint64_t message_size);

template <class Word, class DigestType> class Sha2 {
public:
  using Digest = DigestType;
  static constexpr std::size_t block_size = 16 * sizeof(Word);

  Sha2() : Sha2(preferred_backend()) {}
  explicit Sha2(const simd::Backend& backend) : backend_(&backend) {}
  Sha2(const Sha2&) = default;
  Sha2& operator=(const Sha2&) = default;
  ~Sha2() { wipe(&state_, sizeof state_); }

  void update(ByteView bytes);
  /// The digest of all bytes so far. More may follow.
  [[nodiscard]] Digest finish() const;
  static Digest of(ByteView bytes);

  /// The chaining value after the last whole block.
  [[nodiscard]] const std::array<Word, 8>& state() const { return state_; }

private:
  const simd::Backend* backend_;
  std::array<Word, 8> state_ = sha2_initial_state<Word>();
  BlockBuffer<block_size> buffer_;
};

using Sha256 = Sha2<std::uint32_t, Sha256Digest>;
using Sha512 = Sha2<std::uint64_t, Sha512Digest>;

extern template class Sha2<std::uint32_t, Sha256Digest>;
extern template class Sha2<std::uint64_t, Sha512Digest>;

} // namespace spxsign
