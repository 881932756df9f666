// One version of a keyring: offline roots vouch for scoped, expiring signing keys.
#pragma once

#include "core/format/keyring/scope.hpp"
#include "core/format/log/policy.hpp"
#include "core/format/statement/statement.hpp"

#include <map>

namespace spxsign {

inline constexpr Format keyring_format{"spxsign-keyring", "a keyring",
                                       "Id Name Serial Expires Previous Threshold Role Algorithm Key Label "
                                       "Public-Key Kinds Packages Suites Until "
                                       "Signers Revoked OpenPGP Log-Policy Signature",
                                       2};

inline constexpr std::size_t most_roots = 64;

using Revoked = std::set<Fingerprint>;

struct Grant {
  PublicKey key;
  Scope scope;
};

struct KeyringVersion {
  KeyringId id;
  /// For people. Updates match by id.
  std::string name;
  std::uint64_t serial = 1;
  Time expires;
  /// The last earlier version that changed the roots or their threshold. The first version counts as one.
  std::optional<Fingerprint> previous;
  std::size_t threshold = 1;
  std::vector<PublicKey> roots;
  std::vector<Grant> signers;
  /// Only the kinds that need more than one signer.
  std::map<Kind, std::size_t> signers_needed;
  Revoked revoked;
  /// The OpenPGP certificates that apt is to check the archive's releases with, as a binary OpenPGP keyring.
  Buffer openpgp;
  /// If there is one, a signature counts only with a proof that meets it.
  std::optional<LogPolicy> log_policy;
  Extensions extensions;

  /// The oldest format that can hold this version, which is the only one that it is written in.
  [[nodiscard]] std::uint64_t format() const {
    return openpgp.empty() && !log_policy && extensions.empty() ? 1 : 2;
  }

  /// The fields after the first line.
  static KeyringVersion read(DocumentReader& fields);
  static KeyringVersion parse(std::string_view text);
  /// What the roots sign.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] Fingerprint fingerprint() const;

  [[nodiscard]] const PublicKey* find_root(const Fingerprint& key) const;
  [[nodiscard]] const Grant* find_signer(const Fingerprint& key) const;
  [[nodiscard]] std::size_t needed_for(Kind kind) const;
  [[nodiscard]] bool has_same_roots(const KeyringVersion& other) const;
  /// Roots, then signers.
  [[nodiscard]] std::vector<const PublicKey*> keys() const;

  /// What makes this version unfit, if anything does.
  [[nodiscard]] std::optional<std::string> flaw() const;
};

} // namespace spxsign
