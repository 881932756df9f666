// SHA-256 and SHA-512 (FIPS 180-4) over a stream.
#pragma once

#include "core/hash/backend.hpp"
#include "core/hash/block_buffer.hpp"

namespace spxsign {

using Sha256Digest = Bytes<32, struct Sha256Tag>;
using Sha512Digest = Bytes<64, struct Sha512Tag>;

/// Section 5.3.5. The initial words of SHA-256 are the upper halves of these, and BLAKE starts from the same.
template <class Word> constexpr std::array<Word, 8> sha2_initial_state() {
  std::array<Word, 8> state{};
  auto next = state.begin();
  for (const std::uint64_t word :
       {0x6a09e667f3bcc908ULL, 0xbb67ae8584caa73bULL, 0x3c6ef372fe94f82bULL, 0xa54ff53a5f1d36f1ULL,
        0x510e527fade682d1ULL, 0x9b05688c2b3e6c1fULL, 0x1f83d9abfb41bd6bULL, 0x5be0cd19137e2179ULL}) {
    *next++ = static_cast<Word>(word >> (64 - 8 * sizeof(Word)));
  }
  return state;
}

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
