#include "core/crypto/gravity/gravity.hpp"

#include "core/crypto/gravity/pors.hpp"
#include "core/crypto/hash/sha2.hpp"
#include "core/crypto/scheme/cursor.hpp"
#include "core/crypto/sphincs256/wots.hpp"

#include <algorithm>

namespace spxsign::gravity {

Node digest_of(const simd::Backend& backend, const Message& message) {
  Sha256 hash(backend);
  message([&](ByteView piece) { hash.update(piece); });
  return hash.finish().bytes;
}

Digits wots_digits(ByteView message) {
  Digits digits = sphincs256::wots_digits(message);
  for (std::size_t i = 0; i < node_size; ++i) {
    std::swap(digits[2 * i], digits[2 * i + 1]);
  }
  return digits;
}

Gravity::Gravity(const Parameters& set)
    : Scheme({.name = std::string(set.name),
              .tier = Tier::research,
              .random_size = 2 * node_size,
              .secret_key_size = 2 * node_size,
              .public_key_size = node_size,
              .signature_size = set.signature_size(set.most_octopus_nodes()),
              .log2_signatures = set.log2_signatures}),
      parameters(set) {}

std::optional<std::size_t> Gravity::valid_length(ByteView bytes, ByteView public_key, const Message& message,
                                                 const Engine& engine) const {
  const Parameters& p = parameters;
  if (bytes.size() < node_size) {
    return std::nullopt;
  }
  const Hashes hashes(*engine.backend);
  const Selection selection(p, hashes, bytes.first(node_size), digest_of(hashes.backend, message));
  const std::size_t length = p.signature_size(selection.octopus_nodes);
  if (bytes.size() < length) {
    return std::nullopt;
  }

  take(bytes, node_size);
  const ByteView secrets = take(bytes, p.k * node_size);
  Node node =
      pors_root_from_signature(hashes, selection, secrets, take(bytes, selection.octopus_nodes * node_size));
  std::uint64_t index = selection.index;
  for (unsigned layer = 0; layer < p.d; ++layer, index >>= tree_height) {
    sphincs256::wots_leaf_from_signature(hashes.unmasked, wots_digits(node), take(bytes, wots_size), node);
    climb(hashes, node, static_cast<std::uint32_t>(index % (1U << tree_height)), take(bytes, path_size));
  }
  climb(hashes, node, static_cast<std::uint32_t>(index), take(bytes, p.c * node_size));
  return std::ranges::equal(node, public_key) ? std::optional(length) : std::nullopt;
}

bool Gravity::holds(ByteView signature, ByteView public_key, const Message& message, ByteView /*context*/,
                    const Engine& engine) const {
  const std::optional<std::size_t> length = valid_length(signature, public_key, message, engine);
  return length &&
         std::ranges::all_of(signature.subspan(*length), [](std::uint8_t byte) { return byte == 0; });
}

} // namespace spxsign::gravity
