// The texts of checkpoints, notes and proofs.
#pragma once

#include "core/format/log/inclusion.hpp"

namespace spxsign {

std::string checkpoint_text(const Checkpoint& checkpoint);
/// The text, an empty line and the signatures.
std::string note_text(const Note& note);
/// One hash a line, as in a proof and in a request to a witness.
std::string path_text(const std::vector<LogHash>& path);
std::string proof_text(const LogProof& proof);

/// A proof that has met the policy, written anew with only the signatures that the policy has checked.
/// Nothing in it is a mirror's choice of bytes, so it may be passed to a privileged process.
Evidence checked_part(const LogPolicy& policy, const LogProof& proof);

} // namespace spxsign
