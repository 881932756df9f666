#include "core/trust/entry.hpp"

#include "core/base/text.hpp"
#include "core/format/document/identify.hpp"

#include <algorithm>

namespace spxsign {

Fingerprint TrustEntry::fingerprint() const {
  return key ? key->fingerprint() : keyring->current.fingerprint();
}

bool TrustEntry::has_fingerprint(const Fingerprint& wanted) const {
  return fingerprint() == wanted || descends_from == wanted ||
         (keyring && (keyring->origin == wanted || keyring->anchor == wanted));
}

std::vector<const PublicKey*> TrustEntry::keys() const {
  return key ? std::vector{&*key} : keyring->current.keys();
}

bool TrustEntry::mentions(const Fingerprint& fingerprint) const {
  if (key) {
    return key->fingerprint() == fingerprint;
  }
  return keyring->current.find_signer(fingerprint) != nullptr ||
         keyring->current.find_root(fingerprint) != nullptr || keyring->revoked.contains(fingerprint);
}

Offer Offer::decode(ByteView bytes, const Revoked& revoked, bool experimental,
                    std::optional<Fingerprint> pin) {
  Offer offer{.entry = {.experimental = experimental}};
  TrustEntry& entry = offer.entry;
  if (const std::string format = file_format(bytes); format == public_key_format.type) {
    entry.key = decode_public_key(bytes);
    entry.name = entry.key->label;
    if (pin && *pin != entry.fingerprint()) {
      throw Error(Reason::unexpected,
                  concat("has the fingerprint ", to_hex(entry.fingerprint()), ", not ", to_hex(*pin)),
                  "do not trust it; ask the publisher for the file and its fingerprint again");
    }
  } else if (format == keyring_format.type || format == revocation_format.type) {
    offer.file = KeyringFile::decode(bytes);
    entry.keyring = adopt_keyring(offer.file, revoked, pin);
    entry.name = entry.keyring->current.name;
  } else {
    throw wrong_file(bytes, "a public key or keyring");
  }
  for (const PublicKey* key : entry.keys()) {
    require_trustworthy(*key, experimental);
  }
  return offer;
}

void Offer::descend_from(const Fingerprint& version, const Revoked& revoked) {
  if (std::ranges::any_of(file.versions,
                          [&](const SignedVersion& old) { return old.version.fingerprint() == version; })) {
    entry.keyring = adopt_keyring(file, revoked, version);
    entry.descends_from = version;
  }
}

} // namespace spxsign
