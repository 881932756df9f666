// Asks witnesses to cosign a checkpoint (c2sp.org/tlog-witness). They get hashes and the log's own signature,
// and nothing else.
#pragma once

#include "core/format/log/policy.hpp"
#include "repo/log/curl.hpp"
#include "repo/log/tile_tree.hpp"

namespace spxsign {

inline constexpr std::size_t witness_answer_limit = 64 * kib;
/// For each request.
inline constexpr Seconds witness_time_limit = 10;

/// What one witness says to one request.
struct WitnessAnswer {
  enum class Type {
    cosigned,
    /// The last checkpoint that it cosigned has `size` entries, which is not what we took it to have.
    other_size,
    /// Our tree does not continue the one that it knows at `size`.
    other_root,
    failed,
  };

  /// `old_size` and `checkpoint` are what the request had. A cosignature is verified, and the lines of other
  /// keys are dropped.
  static WitnessAnswer read(const WebAnswer& answer, const VerifierKey& witness, std::uint64_t old_size,
                            const Note& checkpoint);

  Type type = Type::failed;
  std::uint64_t size = 0;
  NoteSignature cosignature;
  /// Why it failed.
  std::string problem;
};

/// The witnesses of a policy, through the rounds of one run.
class Witnesses {
public:
  /// `policy` must outlive this. Each is first taken to have seen `size` entries.
  Witnesses(const LogPolicy& policy, std::uint64_t size);

  /// Asks all at once, except those that have failed before, and waits for each. `checkpoint` is the head of
  /// `tree` with the log's signature alone. Returns it with the cosignatures that came.
  Note cosign(Note checkpoint, TileTree& tree);

  /// A sentence about each one that knows a log of which ours is no continuation.
  [[nodiscard]] std::vector<std::string> forks() const { return sentences(&Witness::fork); }
  /// A sentence about each other one that has not cosigned.
  [[nodiscard]] std::vector<std::string> failures() const { return sentences(&Witness::failure); }

private:
  struct Witness {
    const LogPolicy::Party* party;
    std::uint64_t size;
    std::string fork;
    std::string failure;
  };
  using Prover = std::function<std::vector<LogHash>(std::uint64_t old_size)>;

  static std::optional<NoteSignature> ask(Witness& witness, const Note& checkpoint, const Prover& prove);
  [[nodiscard]] std::vector<std::string> sentences(std::string Witness::* what) const;

  std::vector<Witness> witnesses_;
};

} // namespace spxsign
