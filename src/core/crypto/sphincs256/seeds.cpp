#include "core/crypto/sphincs256/seeds.hpp"

#include "core/crypto/hash/blake.hpp"

#include <algorithm>

namespace spxsign::sphincs256 {

Seed derive_seed(const simd::Backend& backend, ByteView sk1, KeyAddress address) {
  constexpr unsigned tree_shift = 4;
  constexpr unsigned leaf_shift = 64 - tree_height;
  std::array<std::uint8_t, 8> packed{};
  store_word<std::endian::little>(
      address.layer | address.tree << tree_shift | std::uint64_t{address.leaf} << leaf_shift, packed);
  Blake256 hash(backend);
  hash.update(sk1);
  hash.update(packed);
  Seed seed;
  hash.finish(*seed);
  return seed;
}

std::uint64_t randomize(const simd::Backend& backend, ByteView sk2, const Message& message, MutableBytes r) {
  constexpr std::size_t r_offset = 16;
  Blake512 hash(backend);
  hash.update(sk2);
  message([&](ByteView piece) { hash.update(piece); });
  Secret<std::array<std::uint8_t, digest_size>> random;
  hash.finish(*random);

  std::ranges::copy(ByteView(*random).subspan(r_offset, node_size), r.begin());
  std::uint64_t index =
      load_word<std::endian::little, std::uint64_t>(*random) % (std::uint64_t{1} << total_height);
  declassify(r.data(), r.size());
  declassify(&index, sizeof index);
  return index;
}

} // namespace spxsign::sphincs256
