#include "core/format/statement/key_signer.hpp"

#include "core/crypto/scheme/counting.hpp"

#include <stdexcept>

namespace spxsign {

Block unsigned_block(const Statement& statement, const PublicKey& key) {
  Block block{.text = statement.text()};
  // What no verifier could read is not signed.
  block.statement = Statement::parse(block.text);
  if (statement.key != key.fingerprint() || statement.scheme != &key.scheme() || statement.leaf) {
    throw std::logic_error("the statement is not for this key to sign");
  }
  return block;
}

KeySigner::KeySigner(SecretKey key, SigningPolicy policy, const Engine& engine)
    : public_key_(std::move(key.public_key)), policy_(std::move(policy)),
      pair_{std::move(key.bare), public_key_.bare(), std::move(key.top_tree)} {
  const Scheme& scheme = public_key_.scheme();
  if (counts_signatures(scheme) && !policy_.count_use) {
    throw std::logic_error("a limited key signs only with its counter");
  }
  if (pair_.top_tree.empty()) {
    // The tree serves every signature of the run, so even --no-redundancy does not skip its second
    // computation.
    pair_ = generate_checked(scheme, pair_.secret_key.view().first(scheme.random_size),
                             std::max(policy_.redundancy, Redundancy::repeat), engine);
  }
  if (pair_.public_key != public_key_.bare()) {
    throw Error(Reason::malformed, "its secret does not belong to its public key",
                "get a fresh copy from a backup");
  }
  pair_.kept_trees = std::make_unique<KeptTrees>();
}

Block KeySigner::sign(const Statement& statement, const Engine& engine) const {
  const Scheme& scheme = public_key_.scheme();
  Block block = unsigned_block(statement, public_key_);
  if (policy_.count_use) {
    policy_.count_use();
  }
  const SecretBuffer randomizer = SecretBuffer::random(policy_.deterministic ? 0 : scheme.randomizer_size);
  block.proof = sign_checked(scheme, pair_, as_bytes(block.text), statement_context(scheme),
                             randomizer.view(), policy_.redundancy, engine);
  return block;
}

} // namespace spxsign
