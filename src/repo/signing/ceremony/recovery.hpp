// Gets a key back from its shares.
#pragma once

#include "core/format/key/secret_key.hpp"
#include "core/format/share/sharing.hpp"

namespace spxsign {

/// Throws for a limited key, whose count of signatures could not follow it onto paper.
void require_shareable(const Scheme& scheme);

class Recovery {
public:
  /// For when the public key file is lost: every sheet shows these two.
  Recovery(const Scheme& scheme, const Fingerprint& fingerprint);
  explicit Recovery(const PublicKey& key);

  [[nodiscard]] const Fingerprint& fingerprint() const { return fingerprint_; }
  [[nodiscard]] const Quorum& quorum() const { return quorum_; }

  void add(Share share) { quorum_.add(std::move(share)); }
  void add_file(const std::string& path);

  /// Whether the share's identifier is one that this key could have. It finds a mix-up, not a forgery.
  [[nodiscard]] bool is_plausible(const Share& share) const;

  /// Builds the key on two back ends, and throws unless it has the fingerprint.
  [[nodiscard]] SecretKey key(const Engine& engine) const;

private:
  const Scheme& scheme_;
  Fingerprint fingerprint_;
  std::string label_;
  Quorum quorum_;
};

} // namespace spxsign
