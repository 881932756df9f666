// The publisher's half of the log's formats: signing a checkpoint, and putting its proof beside a block.
#pragma once

#include "core/base/secret.hpp"
#include "core/format/log/text.hpp"

namespace spxsign {

inline constexpr std::size_t log_seed_size = 32;

/// Whether every reader takes this as the name of a key, and so of a log: printable ASCII without space or
/// '+'.
bool is_log_origin(std::string_view name);

/// The log's own Ed25519 key.
class LogKey {
public:
  LogKey(std::string origin, ByteView seed);

  [[nodiscard]] const VerifierKey& verifier() const { return verifier_; }
  /// The checkpoint with this key's signature. The caller sees to it that no size ever gets two roots.
  [[nodiscard]] Note sign(std::uint64_t size, const LogHash& root) const;

private:
  VerifierKey verifier_;
  SecretBuffer secret_;
};

/// Puts the proof first. An earlier proof of the statement stays, as far as the limit allows, if it bears the
/// signature of a log or a witness that the new one lacks: clients with an older keyring may still need it.
void attach_proof(Block& block, const LogProof& proof);

} // namespace spxsign
