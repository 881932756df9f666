// Public keys, their fingerprints, and the file that holds one.
#pragma once

#include "core/crypto/scheme/scheme.hpp"
#include "core/format/document/document.hpp"

namespace spxsign {

/// Of a key, or of one version of a keyring.
using Fingerprint = Bytes<32, struct FingerprintTag>;

/// As people paste it: in either case, with spaces or colons.
std::optional<Fingerprint> parse_fingerprint(std::string_view text);
/// The first digits, for messages. Never for a decision.
std::string short_hex(const Fingerprint& fingerprint);

/// The algorithm that a file names, spelled exactly. Throws Reason::unsupported if this build lacks it.
const Scheme& read_algorithm(FieldReader& fields);

class PublicKey {
public:
  PublicKey(const Scheme& scheme, Buffer bare, std::string its_label = "");

  [[nodiscard]] const Scheme& scheme() const { return *scheme_; }
  /// As other implementations of the scheme lay it out.
  [[nodiscard]] const Buffer& bare() const { return bare_; }
  [[nodiscard]] const Fingerprint& fingerprint() const { return fingerprint_; }
  /// "3f9a61c2d4e5f607 (its label)"
  [[nodiscard]] std::string describe() const;

  /// The whole fingerprint, the algorithm and the label.
  [[nodiscard]] std::string describe_fully() const;

  /// The fields Algorithm to Public-Key, as every format spells a key.
  static PublicKey read(FieldReader& fields);
  void write(FieldWriter& fields) const;

  /// For people, never for trust.
  std::string label;
  /// Made by a rehearsed ceremony, and so never to be trusted.
  bool rehearsal = false;

private:
  const Scheme* scheme_;
  Buffer bare_;
  Fingerprint fingerprint_;
};

inline constexpr std::size_t key_file_limit = 64 * kib;
inline constexpr std::size_t label_limit = 1024;
inline constexpr Format public_key_format{"spxsign-public-key", "a public key",
                                          "Algorithm Key Label Rehearsal Public-Key Checksum"};

/// Tells a damaged key file from a wrong passphrase. It guards against accidents only.
using KeyChecksum = Bytes<8, struct KeyChecksumTag>;
KeyChecksum key_checksum(std::string_view header, ByteView body = {});

std::string encode_public_key(const PublicKey& key);
PublicKey decode_public_key(ByteView bytes);

/// Throws for a rehearsal key, and for a research key unless `experimental`.
void require_trustworthy(const PublicKey& key, bool experimental);
void require_allowed(const Scheme& scheme, bool experimental);

} // namespace spxsign
