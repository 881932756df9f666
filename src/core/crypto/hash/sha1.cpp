#include "core/crypto/hash/sha1.hpp"

#include "core/crypto/hash/sha2.hpp"
#include "core/crypto/hash/words.hpp"

namespace spxsign {
namespace {

constexpr std::size_t sha1_block_size = 64;
using Sha1State = std::array<std::uint32_t, 5>;

/// Section 6.1.2.
void sha1_compress(Sha1State& state, ByteView block) {
  std::array<std::uint32_t, 80> w{};
  load_words<std::endian::big, std::uint32_t>(block, w);
  for (std::size_t t = 16; t < w.size(); ++t) {
    w[t] = std::rotl(w[t - 3] ^ w[t - 8] ^ w[t - 14] ^ w[t - 16], 1);
  }
  Sha1State working = state;
  for (std::size_t t = 0; t < w.size(); ++t) {
    const auto [a, b, c, d, e] = working;
    const std::array f{(b & c) ^ (~b & d), b ^ c ^ d, (b & c) ^ (b & d) ^ (c & d), b ^ c ^ d};
    constexpr std::array<std::uint32_t, 4> k{0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xca62c1d6};
    working = {std::rotl(a, 5) + f[t / 20] + e + k[t / 20] + w[t], a, std::rotl(b, 30), c, d};
  }
  for (std::size_t i = 0; i < state.size(); ++i) {
    state[i] += working[i];
  }
}

} // namespace

Sha1Digest sha1(ByteView message) {
  std::array<std::uint8_t, 2 * sha1_block_size> room{};
  Buffer padded = to_buffer(message);
  append(padded, sha2_padding(room, message.size()));
  Sha1State state{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0};
  for (ByteView rest = padded; !rest.empty(); rest = rest.subspan(sha1_block_size)) {
    sha1_compress(state, rest.first(sha1_block_size));
  }
  Sha1Digest digest;
  store_words<std::endian::big, std::uint32_t>(state, digest.bytes);
  return digest;
}

} // namespace spxsign
