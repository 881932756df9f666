#include "core/format/log/text.hpp"

#include "core/base/text.hpp"

namespace spxsign {

std::string checkpoint_text(const Checkpoint& checkpoint) {
  return concat(checkpoint.origin, '\n', checkpoint.size, '\n', path_text({checkpoint.root}));
}

std::string note_text(const Note& note) {
  std::string text = note.text + '\n';
  for (const auto& [name, bytes] : note.signatures) {
    text += concat(note_signature_start, name, ' ', to_base64(bytes), '\n');
  }
  return text;
}

std::string path_text(const std::vector<LogHash>& path) {
  std::string text;
  for (const LogHash& hash : path) {
    text += concat(to_base64(hash.bytes), '\n');
  }
  return text;
}

std::string proof_text(const LogProof& proof) {
  return concat(log_proof_start, "\nindex ", proof.index, '\n', path_text(proof.path), '\n',
                note_text(proof.note));
}

Evidence checked_part(const LogPolicy& policy, const LogProof& proof) {
  LogProof part{proof.index, proof.path, {proof.note.text}};
  const auto keep = [&](const VerifierKey& key) {
    if (const NoteSignature* const signature = proof.note.signature_of(key)) {
      part.note.signatures.push_back(*signature);
    }
  };
  for (const VerifierKey& log : policy.logs) {
    keep(log);
  }
  for (const LogPolicy::Party& party : policy.parties) {
    if (party.key) {
      keep(*party.key);
    }
  }
  return {std::string(log_proof_type), to_buffer(as_bytes(proof_text(part)))};
}

} // namespace spxsign
