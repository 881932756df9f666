#include "core/format/log/inclusion.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"

namespace spxsign {

Inclusion require_inclusion(const LogPolicy& policy, const Block& block) {
  std::vector<std::string> flaws;
  for (const Evidence& evidence : block.evidence) {
    if (evidence.type != log_proof_type || flaws.size() == most_log_proofs) {
      continue;
    }
    std::optional<Inclusion> found;
    const std::optional<Error> flaw = input_failure_of([&] {
      LogProof proof = LogProof::parse(as_text(evidence.data));
      const Checkpoint head = policy.require_witnessed(proof.note);
      if (proof.includes(as_bytes(block.text))) {
        found = Inclusion{{head.origin, proof.index, head.size}, std::move(proof)};
      }
    });
    if (found) {
      return std::move(*found);
    }
    flaws.push_back(flaw ? flaw->cause() : "it is about another statement");
  }
  throw Error(Reason::unlogged,
              flaws.empty()
                  ? "the signature has no proof that it is in the log that the keyring names"
                  : concat("the signature's log proof does not meet the keyring's policy (", flaws[0], ')'),
              "do not use it, and tell the publisher: either it still needs 'spxsign log add', or the key is "
              "being used in secret");
}

} // namespace spxsign
