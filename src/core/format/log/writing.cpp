#include "core/format/log/writing.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"

#include <algorithm>
#include <stdexcept>

#include <sodium.h>

namespace spxsign {
namespace {

/// The name, and the four bytes that tell its keys apart.
std::string signer_of(const NoteSignature& signature) {
  return concat(signature.name, as_text(signature.bytes).substr(0, 4));
}

/// Whether a policy could take the `old` proof and not the `fresh` one, because it is from another log or has
/// another witness's cosignature.
bool is_still_of_use(const LogProof& old, const LogProof& fresh, std::string_view entry) {
  const auto is_renewed = [&](const NoteSignature& signature) {
    return std::ranges::count(fresh.note.signatures, signer_of(signature), signer_of) > 0;
  };
  return old.includes(as_bytes(entry)) && !std::ranges::all_of(old.note.signatures, is_renewed);
}

} // namespace

bool is_log_origin(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, [](char c) { return c > ' ' && c <= '~' && c != '+'; });
}

LogKey::LogKey(std::string origin, ByteView seed)
    : verifier_{std::move(origin), NoteRole::log, Buffer(crypto_sign_PUBLICKEYBYTES)},
      secret_(crypto_sign_SECRETKEYBYTES) {
  static_assert(log_seed_size == crypto_sign_SEEDBYTES);
  if (seed.size() != log_seed_size) {
    throw std::logic_error("the seed of a log's key has the wrong size");
  }
  crypto_sign_seed_keypair(verifier_.public_key.data(), secret_.span().data(), seed.data());
}

Note LogKey::sign(std::uint64_t size, const LogHash& root) const {
  Note note{checkpoint_text({verifier_.name, size, root}), {{verifier_.name, verifier_.id()}}};
  std::array<std::uint8_t, crypto_sign_BYTES> signature{};
  crypto_sign_detached(signature.data(), nullptr, as_bytes(note.text).data(), note.text.size(),
                       secret_.view().data());
  append(note.signatures[0].bytes, signature);
  // A signature that was computed wrongly could give the key away.
  if (refusal_of([&] { return note.signature_of(verifier_); })) {
    throw Error(Reason::fault, "the log's signature was computed wrongly", "check this machine's memory");
  }
  return note;
}

void attach_proof(Block& block, const LogProof& proof) {
  std::vector<Evidence> kept{{std::string(log_proof_type), to_buffer(as_bytes(proof_text(proof)))}};
  std::size_t proofs = 1;
  for (Evidence& old : block.evidence) {
    bool is_of_use = false;
    input_failure_of(
        [&] { is_of_use = is_still_of_use(LogProof::parse(as_text(old.data)), proof, block.text); });
    if (old.type != log_proof_type || (is_of_use && ++proofs <= most_log_proofs)) {
      kept.push_back(std::move(old));
    }
  }
  block.evidence = std::move(kept);
}

} // namespace spxsign
