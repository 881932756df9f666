// Makes a revocation. Reading one is in revocation.cpp, so that a client links no signing code.
#include "core/format/keyring/revocation.hpp"
#include "core/format/statement/signer.hpp"

namespace spxsign {

Revocation Revocation::make(const Signer& signer, Time created, const Engine& engine) {
  const PublicKey& key = signer.public_key();
  return {key, signer.sign_document(Kind::revocation, fields_of(key).text(), created, engine)};
}

} // namespace spxsign
