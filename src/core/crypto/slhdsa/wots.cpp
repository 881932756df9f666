#include "core/crypto/slhdsa/wots.hpp"

#include "core/crypto/scheme/cursor.hpp"
#include "core/crypto/slhdsa/message.hpp"

namespace spxsign::slhdsa {

Digits wots_digits(const Parameters& p, ByteView message) {
  Digits digits(p.len());
  const unsigned message_digits = p.len1();
  unsigned checksum = 0;
  for (unsigned i = 0; i < message_digits; ++i) {
    digits[i] = static_cast<std::uint8_t>(big_endian_digit(message, i, p.log2_w()));
    checksum += p.w - 1 - digits[i];
  }
  for (std::size_t i = digits.size(); i > message_digits; checksum /= p.w) {
    digits[--i] = static_cast<std::uint8_t>(checksum % p.w);
  }
  return digits;
}

void xmss_root_from_signature(const Hashes& hashes, TreeAddress address, std::uint32_t leaf,
                              ByteView signature, MutableBytes message) {
  const Parameters& p = hashes.parameters;
  const std::size_t words = hashes.node_words();
  const Digits digits = wots_digits(p, message);
  const Chains chains(digits, p.w, words);
  chains.put(hashes.backend.moves, take(signature, p.wots_size()));
  chains.walk_to_ends(one_step(hashes, address, leaf));

  const Batch ends(digits.size() * words, 1);
  for (std::size_t chain = 0; chain < digits.size(); ++chain) {
    copy_item(ends.rows(chain * words), chains.node(chain), words);
  }
  hashes.compress(address.with(AddressType::wots_pk, same(leaf)), ends.rows(), ends.rows(), digits.size(), 1);
  get_item(ends.rows(), 0, message);
  climb(AddressedTree(hashes, address, AddressType::tree, 0), message, leaf, signature);
}

} // namespace spxsign::slhdsa
