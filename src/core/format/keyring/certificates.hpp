// The OpenPGP certificates in a keyring (RFC 9580), read just far enough to tell people which they are.
// Clients never run this: they hand the bytes to apt, whose own verifier judges them.
#pragma once

#include "core/base/bytes.hpp"
#include "core/base/time.hpp"

#include <map>
#include <string>

namespace spxsign {

struct OpenPgpCertificate {
  /// Of the primary key, in upper case as gpg shows it.
  std::string fingerprint;
  /// The first user ID. Its owner chose it, and it is not verified.
  std::string user;
  std::vector<std::string> subkeys;
  /// By fingerprint, for those of its keys that expire. The signatures that say so are not verified, so this
  /// is good for a warning and no more.
  std::map<std::string, Time> expiries;
  /// Its packets.
  Buffer bytes;

  /// The fingerprint, those of the subkeys, and last the user ID.
  [[nodiscard]] std::string describe() const;
};

/// From a binary OpenPGP keyring. Throws for anything in it that is no part of a certificate, since a
/// verifier might find a key there that was not shown. gpg's private notes on trust are left out.
std::vector<OpenPgpCertificate> list_certificates(ByteView keyring);

} // namespace spxsign
