#include "core/crypto/slhdsa/message.hpp"

#include "core/crypto/hash/sha2.hpp"
#include "core/crypto/hash/sponge.hpp"
#include "core/crypto/scheme/cursor.hpp"

namespace spxsign::slhdsa {

namespace {

/// MGF1 (RFC 8017, appendix B.2.1) of R, PK.seed and the hash of R, the public key and the message.
template <class Hash>
void sha2_digest(const simd::Backend& backend, ByteView r, ByteView public_key, const Message& message,
                 MutableBytes out) {
  Hash inner(backend);
  absorb(inner, {r, public_key}, message);
  Hash seeded(backend);
  seeded.update(r);
  seeded.update(public_key.first(r.size()));
  seeded.update(inner.finish().bytes);
  for (std::uint32_t counter = 0; !out.empty(); ++counter) {
    std::array<std::uint8_t, 4> suffix{};
    store_word<std::endian::big>(counter, suffix);
    Hash hash = seeded;
    hash.update(suffix);
    const auto block = hash.finish().bytes;
    const MutableBytes part = take(out, std::min(out.size(), block.size()));
    std::copy_n(block.begin(), part.size(), part.begin());
  }
}

Buffer digest_of(const Hashes& hashes, ByteView r, ByteView public_key, const Message& message) {
  Buffer digest(hashes.parameters.digest_size());
  if (hashes.instance.family == Family::haraka) {
    sponge_of(hashes, {r, public_key.last(r.size())}, message, digest);
  } else if (hashes.instance.family == Family::shake) {
    sponge_of(hashes, {r, public_key}, message, digest);
  } else if (hashes.parameters.needs_sha512()) {
    sha2_digest<Sha512>(hashes.backend, r, public_key, message, digest);
  } else {
    sha2_digest<Sha256>(hashes.backend, r, public_key, message, digest);
  }
  return digest;
}

std::uint32_t little_endian_digit(ByteView bytes, std::size_t index, unsigned bits) {
  std::uint32_t digit = 0;
  for (unsigned i = 0; i < bits; ++i) {
    const std::size_t bit = index * bits + i;
    digit |= (bytes[bit / 8] >> (bit % 8) & 1U) << i;
  }
  return digit;
}

/// The lowest `bits` bits, from 0 to 64, of a big-endian number.
std::uint64_t low_bits(ByteView bytes, unsigned bits) {
  std::uint64_t number = 0;
  for (const std::uint8_t byte : bytes) {
    number = number << 8 | byte;
  }
  return bits < 64 ? number % (std::uint64_t{1} << bits) : number;
}

} // namespace

void sponge_of(const Hashes& hashes, std::initializer_list<ByteView> prefixes, const Message& message,
               MutableBytes out) {
  Sponge sponge = hashes.instance.family == Family::shake
                      ? Sponge::shake256(hashes.backend)
                      : Sponge::haraka(hashes.backend, hashes.haraka_constants());
  absorb(sponge, prefixes, message);
  sponge.finish(out);
}

Message in_context(const Instance& instance, const Message& message, ByteView context) {
  if (!instance.rules.takes_context) {
    return message;
  }
  return [&message, context](const std::function<void(ByteView)>& sink) {
    sink(std::array<std::uint8_t, 2>{0, static_cast<std::uint8_t>(context.size())});
    sink(context);
    message(sink);
  };
}

std::uint32_t big_endian_digit(ByteView bytes, std::size_t index, unsigned bits) {
  const std::size_t end_bit = (index + 1) * bits;
  const std::size_t end = (end_bit + 7) / 8;
  std::uint64_t window = 0;
  for (std::size_t i = index * bits / 8; i < end; ++i) {
    window = window << 8 | (i < bytes.size() ? bytes[i] : 0);
  }
  return static_cast<std::uint32_t>(window >> (8 * end - end_bit)) & ((1U << bits) - 1);
}

void Selection::ascend(unsigned tree_height) {
  leaf = static_cast<std::uint32_t>(tree % (std::uint64_t{1} << tree_height));
  tree >>= tree_height;
}

Selection select(const Hashes& hashes, ByteView r, ByteView public_key, const Message& message) {
  const Parameters& p = hashes.parameters;
  const Buffer digest = digest_of(hashes, r, public_key, message);
  ByteView rest = digest;
  const ByteView indices = take(rest, p.fors_digest_size());
  const auto digit = hashes.instance.rules.big_endian_indices ? big_endian_digit : little_endian_digit;

  Selection selection{Numbers(p.k)};
  for (std::uint32_t i = 0; i < p.k; ++i) {
    selection.fors_leaves[i] = i << p.a | digit(indices, i, p.a);
  }
  selection.tree = low_bits(take(rest, p.tree_index_size()), p.h - p.tree_height());
  selection.leaf = static_cast<std::uint32_t>(low_bits(rest, p.tree_height()));
  return selection;
}

} // namespace spxsign::slhdsa
