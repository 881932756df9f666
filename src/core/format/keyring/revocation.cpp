#include "core/format/keyring/revocation.hpp"

#include "core/base/text.hpp"

namespace spxsign {
namespace {

FieldWriter revocation_fields(const PublicKey& key) {
  FieldWriter fields = revocation_format.start();
  key.write(fields);
  return fields;
}

} // namespace

Revocation Revocation::make(const Signer& signer, Time created, const Engine& engine) {
  const PublicKey& key = signer.public_key();
  return {key, signer.sign_document(Kind::revocation, revocation_fields(key).text(), created, engine)};
}

Revocation Revocation::read(FieldReader& fields) {
  PublicKey key = PublicKey::read(fields);
  Block signature = read_signature(fields);
  if (!attests(signature, key, Kind::revocation, Digests::of(as_bytes(revocation_fields(key).text())))) {
    throw Error(
        Reason::invalid, concat("the revocation of key ", key.describe(), " is not signed by that key"),
        "get a fresh copy from the publisher; to distrust the key anyway, use 'spxsign trust revoke'");
  }
  return {std::move(key), std::move(signature)};
}

std::string Revocation::text() const {
  FieldWriter fields = revocation_fields(key_);
  write_signature(fields, signature_);
  return fields.text();
}

} // namespace spxsign
