// BLAKE-256 and BLAKE-512 over a stream: the SHA-3 finalists, not BLAKE2.
#pragma once

#include "core/crypto/hash/sha2.hpp"

namespace spxsign {

template <class Word> class Blake {
public:
  static constexpr std::size_t block_size = 16 * sizeof(Word);
  static constexpr std::size_t digest_size = 8 * sizeof(Word);

  explicit Blake(const simd::Backend& backend) : backend_(backend) {}
  Blake(const Blake&) = delete;
  Blake& operator=(const Blake&) = delete;
  ~Blake() { wipe(&state_, sizeof state_); }

  void update(ByteView bytes);
  /// Ends the stream. The caller provides the place, since a digest may be a secret.
  void finish(std::span<std::uint8_t, digest_size> digest);

private:
  void absorb(ByteView bytes, std::uint64_t message_size);

  const simd::Backend& backend_;
  std::array<Word, 8> state_ = sha2_initial_state<Word>();
  BlockBuffer<block_size> buffer_;
  std::uint64_t compressed_ = 0;
};

using Blake256 = Blake<std::uint32_t>;
using Blake512 = Blake<std::uint64_t>;

extern template class Blake<std::uint32_t>;
extern template class Blake<std::uint64_t>;

} // namespace spxsign
