// What every scheme does around its own computation.
#pragma once

#include "core/crypto/scheme/scheme.hpp"

namespace spxsign {

/// Checks the sizes of all arguments, wipes the stack after work on secrets, and declassifies the signature.
class CheckedScheme : public Scheme {
public:
  using Scheme::Scheme;

  [[nodiscard]] KeyPair generate(ByteView random, const Engine& engine) const final;
  [[nodiscard]] SecretBuffer secret_key_of(ByteView random, ByteView public_key) const final;
  [[nodiscard]] Buffer sign(const KeyPair& key, const Message& message, ByteView context, ByteView randomizer,
                            const Engine& engine) const final;
  [[nodiscard]] bool verify(ByteView public_key, const Message& message, ByteView context, ByteView signature,
                            const Engine& engine) const final;

protected:
  /// Throws unless the part that a secret key shares with its public key is the same in both.
  static void require_same_key(ByteView in_secret_key, ByteView in_public_key);

private:
  /// Sets the public key and the top tree.
  virtual void make_public_part(ByteView random, KeyPair& key, const Engine& engine) const = 0;
  virtual void make_signature(MutableBytes signature, const KeyPair& key, const Message& message,
                              ByteView context, ByteView randomizer, const Engine& engine) const = 0;
  [[nodiscard]] virtual bool holds(ByteView signature, ByteView public_key, const Message& message,
                                   ByteView context, const Engine& engine) const = 0;

  [[nodiscard]] std::size_t max_context_size() const { return takes_context ? 255 : 0; }
  void require_size(std::string_view what, std::size_t size, std::size_t wanted) const;
};

} // namespace spxsign
