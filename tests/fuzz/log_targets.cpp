// What is accepted reads back as itself, and no proof holds for an entry that was never logged.
#include "core/base/text.hpp"
#include "core/format/log/inclusion.hpp"
#include "fuzz/sample_log.hpp"
#include "fuzz/target.hpp"

namespace spxsign::fuzz {
namespace {

void fuzz_log_policy(std::string_view input) {
  const LogPolicy policy = LogPolicy::parse(input);
  ensure(surely([&] { return LogPolicy::parse(join(policy.lines, "\n")); }).lines == policy.lines,
         "a policy reads back as itself");
  ensure(policy.has_quorum([](const VerifierKey&) { return true; }), "all witnesses are enough");
  ensure(policy.has_quorum([](const VerifierKey&) { return false; }) == !policy.quorum,
         "no witness is too few");
}

void fuzz_log_proof(std::string_view input) {
  static const LogPolicy policy = LogPolicy::parse(sample::log_policy());
  static const std::string genuine = sample::log_proof("entry").note.text;
  const LogProof proof = LogProof::parse(input);
  const std::string text = proof_text(proof);
  ensure(input.ends_with(text.substr(log_proof_start.size())),
         "a proof has one spelling after its extra data");
  ensure(!proof.includes(as_bytes("never logged")), "a path leads from one entry only");
  const Block block{.text = "entry", .evidence = {{std::string(log_proof_type), to_buffer(as_bytes(input))}}};
  const Inclusion found = require_inclusion(policy, block);
  ensure(found.place.index == 2 && found.proof.note.text == genuine, "only what was cosigned holds");
}

void fuzz_log(std::string_view input) {
  input.starts_with(log_proof_start) ? fuzz_log_proof(input) : fuzz_log_policy(input);
}

Seeds log_seeds() {
  const std::string proof = proof_text(sample::log_proof("entry", {3, 4, 1}));
  return {sample::log_policy(), concat("# ours\n\n", sample::log_policy(), "group h all g\n"), proof,
          concat(log_proof_start, "\nextra AAAA", proof.substr(log_proof_start.size()))};
}

} // namespace

std::vector<Target> log_targets() { return {{"log", fuzz_log, log_seeds}}; }

} // namespace spxsign::fuzz
