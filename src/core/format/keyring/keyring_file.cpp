#include "core/format/keyring/keyring_file.hpp"

namespace spxsign {

KeyringFile KeyringFile::decode(ByteView bytes) {
  if (bytes.size() > keyring_file_limit) {
    throw over_limit(keyring_format.noun, keyring_file_limit);
  }
  DocumentReader fields(bytes, {keyring_format, revocation_format});
  KeyringFile file = read(fields);
  return file.versions.empty() && file.revocations.empty() ? throw fields.problem("it has no first line")
                                                           : file;
}

KeyringFile KeyringFile::read(DocumentReader& fields) {
  KeyringFile file;
  while (fields.enter(keyring_format)) {
    SignedVersion& next = file.versions.emplace_back(SignedVersion{KeyringVersion::read(fields), {}});
    while (fields.next_is(signature_field)) {
      next.signatures.push_back(read_signature(fields));
    }
  }
  while (fields.enter(revocation_format)) {
    file.revocations.push_back(Revocation::read(fields));
  }
  fields.finish();
  return file;
}

Revoked KeyringFile::self_revoked() const {
  Revoked keys;
  for (const Revocation& revocation : revocations) {
    keys.insert(revocation.key().fingerprint());
  }
  return keys;
}

} // namespace spxsign
