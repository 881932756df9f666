#include "core/crypto/hash/sha2.hpp"

#include "core/crypto/hash/words.hpp"
#include "simd/backend.hpp"

namespace spxsign {

MutableBytes sha2_padding(MutableBytes room, std::uint64_t message_size) {
  const std::size_t block_size = room.size() / 2;
  const std::size_t length_size = block_size / 8;
  const auto used = static_cast<std::size_t>(message_size % block_size);
  const MutableBytes padding = room.first((used + length_size < block_size ? 1 : 2) * block_size - used);
  padding[0] = 0x80;
  store_word<std::endian::big>(8 * message_size, padding.last(8));
  return padding;
}

template <class Word, class DigestType> void Sha2<Word, DigestType>::update(ByteView bytes) {
  buffer_.add(bytes, [this](ByteView blocks) {
    if constexpr (sizeof(Word) == 4) {
      backend_->sha256.blocks(state_.data(), blocks.data(), blocks.size() / block_size);
    } else {
      backend_->sha512_blocks(state_.data(), blocks.data(), blocks.size() / block_size);
    }
  });
}

template <class Word, class DigestType> DigestType Sha2<Word, DigestType>::finish() const {
  std::array<std::uint8_t, 2 * block_size> room{};
  Sha2 padded = *this;
  padded.update(sha2_padding(room, buffer_.total()));
  Digest digest;
  store_words<std::endian::big, Word>(padded.state_, digest.bytes);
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
