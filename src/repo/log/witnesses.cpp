#include "repo/log/witnesses.hpp"

#include "core/base/failure.hpp"
#include "core/base/parallel.hpp"
#include "core/base/quote.hpp"
#include "core/base/text.hpp"
#include "core/format/log/writing.hpp"

#include <mutex>

namespace spxsign {
namespace {

/// The first may be told the witness's size, and the second then has the right proof.
constexpr int most_witness_requests = 2;
constexpr std::size_t longest_witness_quote = 100;

WitnessAnswer witness_failure(std::string problem) { return {.problem = std::move(problem)}; }

WitnessAnswer read_cosignature(std::string_view lines, const VerifierKey& witness, const Note& checkpoint) {
  WitnessAnswer answer = witness_failure("its answer has no cosignature by the key in the policy");
  const std::optional<Error> flaw = input_failure_of([&] {
    const Note note{checkpoint.text, Note::parse(concat(checkpoint.text, '\n', lines)).signatures};
    if (const NoteSignature* const found = note.signature_of(witness)) {
      answer = {.type = WitnessAnswer::Type::cosigned, .cosignature = *found};
    }
  });
  if (flaw) {
    return witness_failure(flaw->reason() == Reason::invalid ? "its cosignature does not hold"
                                                             : "its answer is not a list of signatures");
  }
  return answer;
}

} // namespace

WitnessAnswer WitnessAnswer::read(const WebAnswer& answer, const VerifierKey& witness, std::uint64_t old_size,
                                  const Note& checkpoint) {
  switch (answer.status) {
  case 200: return read_cosignature(answer.body, witness, checkpoint);
  case 403: return witness_failure("it does not know this log's key (status 403)");
  case 404: return witness_failure("it does not know this log, or its URL is wrong (status 404)");
  case 409: {
    const std::optional<std::uint64_t> size = parse_number(trim(answer.body));
    if (size && size != old_size) {
      return {Type::other_size, *size};
    }
    // Version 1.0 of the protocol answers so for the same size with another root.
    if (old_size == Checkpoint::parse(checkpoint.text).size && old_size > 0) {
      return {Type::other_root, old_size};
    }
    break;
  }
  case 422:
    // Every tree continues the empty one.
    if (old_size > 0) {
      return {Type::other_root, old_size};
    }
    break;
  default: break;
  }
  return witness_failure(concat("it answers with status ", answer.status, ": ",
                                in_quotes(trim(answer.body).substr(0, longest_witness_quote))));
}

Witnesses::Witnesses(const LogPolicy& policy, std::uint64_t size) {
  for (const LogPolicy::Party& party : policy.parties) {
    if (party.key) {
      witnesses_.push_back({&party, size, "", party.url.empty() ? "the policy has no URL for it" : ""});
    }
  }
}

Note Witnesses::cosign(Note checkpoint, TileTree& tree) {
  std::mutex tree_in_use;
  const Prover prove = [&](std::uint64_t old_size) {
    const std::scoped_lock lock(tree_in_use);
    return tree.consistency(old_size);
  };
  std::vector<std::optional<NoteSignature>> cosignatures(witnesses_.size());
  parallel_for(witnesses_.size(), static_cast<unsigned>(witnesses_.size()), [&](std::size_t i) {
    if (witnesses_[i].failure.empty()) {
      cosignatures[i] = ask(witnesses_[i], checkpoint, prove);
    }
  });
  for (const std::optional<NoteSignature>& cosignature : cosignatures) {
    if (cosignature) {
      checkpoint.signatures.push_back(*cosignature);
    }
  }
  return checkpoint;
}

std::optional<NoteSignature> Witnesses::ask(Witness& witness, const Note& checkpoint, const Prover& prove) {
  const std::uint64_t our_size = Checkpoint::parse(checkpoint.text).size;
  for (int request = 0; request < most_witness_requests; ++request) {
    const WebRequest asking{
        without_suffix(witness.party->url, "/") + "/add-checkpoint",
        concat("old ", witness.size, '\n', path_text(prove(witness.size)), '\n', note_text(checkpoint)),
        witness_time_limit, witness_answer_limit};
    WitnessAnswer answer;
    if (const std::optional<Error> failure = input_failure_of([&] {
          answer = WitnessAnswer::read(ask_with_curl(asking), *witness.party->key, witness.size, checkpoint);
        })) {
      answer.problem = failure->cause();
    }
    switch (answer.type) {
    case WitnessAnswer::Type::cosigned: witness.size = our_size; return answer.cosignature;
    case WitnessAnswer::Type::failed: witness.failure = answer.problem; return std::nullopt;
    case WitnessAnswer::Type::other_root:
      witness.fork = concat("it has cosigned another root than ours at size ", answer.size);
      return std::nullopt;
    case WitnessAnswer::Type::other_size: witness.size = answer.size; break;
    }
    if (witness.size > our_size) {
      witness.fork = concat("it has cosigned size ", witness.size, ", and we are at size ", our_size);
      return std::nullopt;
    }
  }
  witness.failure = "it keeps changing its mind about the size that it knows";
  return std::nullopt;
}

std::vector<std::string> Witnesses::sentences(std::string Witness::* what) const {
  std::vector<std::string> all;
  for (const Witness& witness : witnesses_) {
    if (!(witness.*what).empty()) {
      all.push_back(concat("witness ", witness.party->name, ": ", witness.*what));
    }
  }
  return all;
}

} // namespace spxsign
