#include "core/format/keyring/revocation.hpp"

#include "core/base/text.hpp"

namespace spxsign {

FieldWriter Revocation::fields_of(const PublicKey& key) {
  FieldWriter fields = revocation_format.start();
  key.write(fields);
  return fields;
}

Revocation Revocation::read(FieldReader& fields) {
  PublicKey key = PublicKey::read(fields);
  Block signature = read_signature(fields);
  if (!attests(signature, key, Kind::revocation, Digests::of(as_bytes(fields_of(key).text())))) {
    throw Error(
        Reason::invalid, concat("the revocation of key ", key.describe(), " is not signed by that key"),
        "get a fresh copy from the publisher; to distrust the key anyway, use 'spxsign trust revoke'");
  }
  return {std::move(key), std::move(signature)};
}

} // namespace spxsign
