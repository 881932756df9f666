#include "core/hash/sha2.hpp"

#include "core/hash/words.hpp"
#include "simd/backend.hpp"

namespace spxsign {

template <class Word, class DigestType> void Sha2<Word, DigestType>::update(ByteView bytes) {
  buffer_.add(bytes, [this](ByteView blocks) {
    if constexpr (sizeof(Word) == 4) {
      backend_->sha256_blocks(state_.data(), blocks.data(), blocks.size() / block_size);
    } else {
      backend_->sha512_blocks(state_.data(), blocks.data(), blocks.size() / block_size);
    }
  });
}

template <class Word, class DigestType> DigestType Sha2<Word, DigestType>::finish() const {
  // Section 5.1: a one bit, zeros, and the length in two words.
  const std::size_t waiting = buffer_.waiting();
  const std::size_t blocks = waiting + 1 + 2 * sizeof(Word) <= block_size ? 1 : 2;
  std::array<std::uint8_t, 2 * block_size> room{0x80};
  const MutableBytes padding = MutableBytes(room).first(blocks * block_size - waiting);
  store_word<std::endian::big>(buffer_.total() * 8, padding.last(8));

  Sha2 padded = *this;
  padded.update(padding);
  Digest digest;
  for (std::size_t i = 0; i < state_.size(); ++i) {
    store_word<std::endian::big>(padded.state_[i], digest.bytes, i);
  }
  return digest;
}

template <class Word, class DigestType> DigestType Sha2<Word, DigestType>::of(ByteView bytes) {
  Sha2 hash;
  hash.update(bytes);
  return hash.finish();
}

template class Sha2<std::uint32_t, Sha256Digest>;
template class Sha2<std::uint64_t, Sha512Digest>;

} // namespace spxsign
