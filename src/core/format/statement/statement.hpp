// The text that a key signs. Keys sign nothing else.
#pragma once

#include "core/base/package.hpp"
#include "core/format/key/public_key.hpp"
#include "core/format/statement/digests.hpp"
#include "core/format/statement/kind.hpp"

namespace spxsign {

inline constexpr std::size_t statement_limit = 64 * kib;
inline constexpr std::string_view statement_start = "spxsign-signature: ";

using KeyringId = Bytes<16, struct KeyringIdTag>;

/// The version of a keyring that a client must have reached to accept a release.
struct KeyringReference {
  KeyringId id;
  std::uint64_t serial = 0;
};

struct Statement {
  /// A statement by `key` about some bytes. `digests` must have SHA-512 if the algorithm asks for it.
  static Statement about(const PublicKey& key, Kind kind, std::string name, Digests digests, Time created);

  /// Accepts the one spelling only. Throws Reason::garbled, or Reason::unsupported for what is newer than us.
  static Statement parse(std::string_view text);
  /// With the empty line that ends it.
  [[nodiscard]] std::string text() const;
  /// How many bare bytes follow: a signature, or a leaf's path to the root of its batch.
  [[nodiscard]] std::size_t length() const;

  const Scheme* scheme = nullptr;
  Fingerprint key;
  Kind kind = Kind::file;
  /// All kinds but batch.
  std::string name;
  Digests digests;
  /// Kind deb. A claim: the verifier reads the package itself where a decision depends on it.
  std::optional<PackageIdentity> package;
  /// Kind release: the Date of the Release, and the keyring that it was signed under.
  std::optional<Time> date;
  std::optional<KeyringReference> keyring;
  /// Set if this is a leaf of a batch.
  std::optional<std::uint64_t> leaf;
  /// A leaf, and kind batch: the size of the batch.
  std::uint64_t leaves = 0;
  /// Kind batch.
  Buffer root;
  /// A claim that decides nothing.
  Time created;
  std::optional<Time> expires;
  std::optional<std::string> comment;
  Extensions extensions;
};

/// The names and values in the text of a valid statement, in order.
std::vector<std::pair<std::string, std::string>> statement_fields(std::string_view text);

} // namespace spxsign
