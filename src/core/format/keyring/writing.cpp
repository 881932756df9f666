// The text of a keyring's file and of a revocation, which a verifier only reads.
#include "core/format/keyring/keyring_file.hpp"
#include "core/format/statement/signature_writing.hpp"

namespace spxsign {

std::string Revocation::text() const {
  FieldWriter fields = fields_of(key_);
  write_signature(fields, signature_);
  return fields.text();
}

std::string KeyringFile::text() const {
  std::string all;
  for (const auto& [version, signatures] : versions) {
    FieldWriter attached;
    for (const Block& signature : signatures) {
      write_signature(attached, signature);
    }
    all += version.text() + attached.text();
  }
  for (const Revocation& revocation : revocations) {
    all += revocation.text();
  }
  if (all.size() > keyring_file_limit) {
    throw over_limit(keyring_format.noun, keyring_file_limit);
  }
  return all;
}

} // namespace spxsign
