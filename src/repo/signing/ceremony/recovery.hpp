// Gets a key from its shares: those in files, and then those that holders type.
#pragma once

#include "core/format/key/secret_key.hpp"
#include "core/format/share/sharing.hpp"
#include "tool/cli/invocation.hpp"

namespace spxsign {

inline constexpr Option share_option{"--share", "FILE",
                                     "A share of the key that -p names; others are typed in", repeatable};

/// Throws for a limited key, whose count of signatures could not follow it onto paper.
void require_shareable(const Scheme& scheme);

class Recovery {
public:
  /// Takes what a sheet says of its key.
  Recovery(const Invocation& invocation, const Scheme& scheme, const Fingerprint& fingerprint);
  Recovery(const Invocation& invocation, const PublicKey& key);

  [[nodiscard]] const Quorum& quorum() const { return quorum_; }

  void add(Share share) { quorum_.add(std::move(share)); }
  void add_file(const std::string& path);
  /// Asks one holder. Returns false if there is no terminal, or if nothing was typed.
  bool add_typed();
  /// Every --share, and then typed shares for as long as too few are there.
  void gather();

  /// Built on two back ends, and checked against the fingerprint.
  [[nodiscard]] SecretKey key() const;

private:
  const Invocation& invocation_;
  const Scheme& scheme_;
  Fingerprint fingerprint_;
  std::string label_;
  Quorum quorum_;
};

SecretKey key_from_shares(const Invocation& invocation, const PublicKey& key);

} // namespace spxsign
