#include "core/crypto/slhdsa/wots.hpp"

#include "core/crypto/scheme/cursor.hpp"
#include "core/crypto/slhdsa/message.hpp"

namespace spxsign::slhdsa {

namespace {

/// Lines 1 to 7 of Algorithm 7. The standard shifts the checksum only to cut these same digits from bytes.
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

auto one_step(const Hashes& hashes, TreeAddress address, std::uint32_t leaf) {
  return [&hashes, address, leaf](Rows nodes, PerItem chain, unsigned position, std::size_t count) {
    hashes.chain(address.with(AddressType::wots_hash, same(leaf), chain, same(position)), nodes, 1, count);
  };
}

} // namespace

XmssTree::XmssTree(const Hashes& hashes, ByteView sk_seed, TreeAddress address)
    : AddressedTree(hashes, address, AddressType::tree, 0), OneTimeTree(*this, shape(hashes.parameters)),
      hashes_(hashes), sk_seed_(sk_seed), address_(address) {}

Digits XmssTree::digits_of(ByteView message) const { return wots_digits(hashes_.parameters, message); }

/// Algorithm 6, with a lane for each leaf.
void XmssTree::leaves(Rows nodes, std::uint32_t first, std::size_t count) const {
  const Parameters& p = hashes_.parameters;
  const std::size_t chains = p.len();
  const Batch ends(chains * node_words(), count);
  for (std::size_t chain = 0; chain < chains; ++chain) {
    const Rows values = ends.rows(chain * node_words());
    fill_items(values, sk_seed_, count);
    hashes_.prf(address_.with(AddressType::wots_prf, counting(first), same(chain)), values, count);
    walk_chain(values, chain, p.w - 1, first, count, [&](unsigned position, unsigned steps) {
      hashes_.chain(address_.with(AddressType::wots_hash, counting(first), same(chain), same(position)),
                    values, steps, count);
    });
  }
  hashes_.compress(address_.with(AddressType::wots_pk, counting(first)), nodes, ends.rows(), chains, count);
}

/// Algorithm 7, with a lane for each chain.
void XmssTree::walk_and_sign(std::uint32_t leaf, const Digits& digits, MutableBytes signature) const {
  const Chains chains(digits, hashes_.parameters.w, node_words());
  fill_items(chains.nodes(), sk_seed_, digits.size());
  hashes_.prf(address_.with(AddressType::wots_prf, same(leaf), chains.numbers()), chains.nodes(),
              digits.size());
  chains.walk_to_digits(one_step(hashes_, address_, leaf));
  chains.get(signature);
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
