#include "core/base/encoding.hpp"
#include "core/crypto/hash/blake.hpp"
#include "core/crypto/hash/sha2.hpp"
#include "core/crypto/hash/sponge.hpp"
#include "core/crypto/registry/selftest.hpp"
#include "unit/catch.hpp"
#include "unit/schemes/kernel_sets.hpp"
#include "unit/schemes/vectors.hpp"

#include <sodium.h>

using namespace spxsign;

namespace {

/// Past every edge of the padding in two blocks of any of the hashes.
constexpr std::size_t longest_input = 300;

template <class Hash> Hash& fed_in_pieces(Hash& hash, ByteView input) {
  for (std::size_t piece = input.size() % 7; !input.empty(); piece = 3 * piece + 1) {
    const std::size_t size = std::min(piece, input.size());
    hash.update(input.first(size));
    input = input.subspan(size);
  }
  return hash;
}

/// One digest over the digests of `test_pattern` at every length.
template <class Make> std::string digest_of_digests(const Make& make) {
  Buffer all;
  for (std::size_t size = 0; size <= longest_input; ++size) {
    append(all, make(test_pattern(size)));
  }
  return test::sha256_hex(all);
}

template <class Hash> std::string blake_digests(const simd::Backend& backend) {
  return digest_of_digests([&](ByteView input) {
    Hash hash(backend);
    std::array<std::uint8_t, Hash::digest_size> digest{};
    fed_in_pieces(hash, input).finish(digest);
    return digest;
  });
}

} // namespace

TEST_CASE("SHA-256 and SHA-512 agree with libsodium at every length, in any pieces") {
  for (const test::KernelSet& set : test::kernel_sets()) {
    for (std::size_t size = 0; size <= longest_input + 5000; size += size < longest_input ? 1 : 125) {
      INFO(set.name << ", " << size << " bytes");
      const Buffer input = test_pattern(size);
      Sha512Digest expected;
      crypto_hash_sha512(expected.bytes.data(), input.data(), size);
      Sha256 short_hash(set.backend);
      Sha512 long_hash(set.backend);
      REQUIRE(to_hex(fed_in_pieces(short_hash, input).finish()) == test::sha256_hex(input));
      REQUIRE(to_hex(fed_in_pieces(long_hash, input).finish()) == to_hex(expected));
    }
  }
}

TEST_CASE("a SHA-2 stream goes on after a digest, and a copy goes its own way") {
  Sha256 hash;
  hash.update(as_bytes("ab"));
  const Sha256 copy = hash;
  CHECK(hash.finish() == Sha256::of(as_bytes("ab")));
  hash.update(as_bytes("c"));
  CHECK(to_hex(hash.finish()) == test::sha256_hex(as_bytes("abc")));
  CHECK(copy.finish() == Sha256::of(as_bytes("ab")));
}

TEST_CASE("BLAKE and SHAKE256 give known digests at every length, in any pieces") {
  for (const simd::Backend& backend : simd::backends()) {
    INFO(backend.name);
    // From SUPERCOP's blake256/sse41 and blake512/regs.
    CHECK(blake_digests<Blake256>(backend) ==
          "17df457338367817906dadeeb459f37a0a37c4b517ead03f2286de89c392c501");
    CHECK(blake_digests<Blake512>(backend) ==
          "26f3dfd9380aaae0907aeeeddd50b75313f92fe486c1d426a1a4a1739b3300c9");
    // From Python's hashlib, with as many bytes out as in.
    CHECK(digest_of_digests([&](ByteView input) {
            Sponge sponge = Sponge::shake256(backend);
            Buffer output(input.size());
            fed_in_pieces(sponge, input).finish(output);
            return output;
          }) == "a9a400afc80b7db4019459ef2090536aab817902df56e158a1783deae29940bf");
  }
}
