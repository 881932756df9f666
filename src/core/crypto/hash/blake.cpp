#include "core/crypto/hash/blake.hpp"

#include "core/crypto/hash/words.hpp"
#include "simd/backend.hpp"

namespace spxsign {

/// A block's counter is the number of message bits up to its end, or zero if it holds only padding.
template <class Word> void Blake<Word>::absorb(ByteView bytes, std::uint64_t message_size) {
  buffer_.add(bytes, [&](ByteView blocks) {
    for (; !blocks.empty(); blocks = blocks.subspan(block_size), compressed_ += block_size) {
      const std::uint64_t counted =
          compressed_ < message_size ? std::min(compressed_ + block_size, message_size) : 0;
      if constexpr (sizeof(Word) == 4) {
        backend_.blake256(state_.data(), blocks.data(), 8 * counted);
      } else {
        backend_.blake512(state_.data(), blocks.data(), 8 * counted);
      }
    }
  });
}

template <class Word> void Blake<Word>::update(ByteView bytes) {
  absorb(bytes, buffer_.total() + bytes.size());
}

template <class Word> void Blake<Word>::finish(std::span<std::uint8_t, digest_size> digest) {
  // The padding of SHA-2, with one more bit set just before the length.
  std::array<std::uint8_t, 2 * block_size> room{};
  const MutableBytes padding = sha2_padding(room, buffer_.total());
  padding[padding.size() - 2 * sizeof(Word) - 1] |= 1;
  absorb(padding, buffer_.total());
  store_words<std::endian::big, Word>(state_, digest);
}

template class Blake<std::uint32_t>;
template class Blake<std::uint64_t>;

} // namespace spxsign
