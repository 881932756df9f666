// The secret key file: Argon2id and XChaCha20-Poly1305 over a seed or an imported key.
#pragma once

#include "core/format/key/secret_key.hpp"

namespace spxsign {

inline constexpr Format secret_key_format{
    "spxsign-secret-key", "a secret key",
    "Algorithm Key Label Rehearsal Public-Key Contents Protection Memory Passes Salt Nonce Secret Checksum"};

/// What Argon2id spends on a passphrase. The caps keep a hostile key file from exhausting the machine.
struct PassphraseCost {
  static constexpr std::uint64_t most_memory_mib = 4096;
  static constexpr std::uint64_t most_passes = 32;

  std::uint64_t memory_mib = 256;
  std::uint64_t passes = 3;
};

/// The text of the file. An empty passphrase leaves the key unencrypted.
SecretBuffer encode_secret_key(const SecretKey& key, ByteView passphrase, PassphraseCost cost = {});

/// A secret key file that has been parsed but not unlocked.
class KeyFile {
public:
  static KeyFile decode(ByteView bytes);

  [[nodiscard]] const PublicKey& public_key() const { return public_key_; }
  [[nodiscard]] bool has_seed() const { return has_seed_; }
  /// Nothing if the key is not encrypted.
  [[nodiscard]] std::optional<PassphraseCost> cost() const { return cost_; }

  /// Throws Reason::passphrase. An unencrypted key takes any passphrase.
  [[nodiscard]] SecretKey unlock(ByteView passphrase) const;

private:
  friend SecretBuffer encode_secret_key(const SecretKey& key, ByteView passphrase, PassphraseCost cost);

  using Salt = Bytes<16, struct SaltTag>;
  using Nonce = Bytes<24, struct NonceTag>;

  explicit KeyFile(PublicKey public_key) : public_key_(std::move(public_key)) {}
  /// All before the secret, which the cipher authenticates.
  [[nodiscard]] std::string header() const;
  [[nodiscard]] std::size_t plain_size() const;
  [[nodiscard]] SecretBuffer cipher_key(ByteView passphrase) const;

  PublicKey public_key_;
  bool has_seed_ = false;
  std::optional<PassphraseCost> cost_;
  Salt salt_;
  Nonce nonce_;
  SecretBuffer body_;
};

} // namespace spxsign
