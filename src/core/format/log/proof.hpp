// A log's head (c2sp.org/tlog-checkpoint), and the proof that an entry lies under it (c2sp.org/tlog-proof).
// The tree is that of a batch, but always with SHA-256 (RFC 6962, section 2.1).
#pragma once

#include "core/crypto/hash/sha2.hpp"
#include "core/format/log/note.hpp"

namespace spxsign {

using LogHash = Sha256Digest;

LogHash log_leaf_hash(ByteView entry);
LogHash log_parent_hash(const LogHash& left, const LogHash& right);

struct Checkpoint {
  /// From the text of a note. Lines after the third are passed over. Throws Reason::garbled.
  static Checkpoint parse(std::string_view text);

  bool operator==(const Checkpoint&) const = default;

  /// The log's name.
  std::string origin;
  std::uint64_t size = 0;
  LogHash root;
};

/// The type of the evidence that holds a proof's text. The entry is the text of the block's statement.
inline constexpr std::string_view log_proof_type = "tlog-proof";
inline constexpr std::string_view log_proof_start = "c2sp.org/tlog-proof@v1";
inline constexpr std::size_t log_proof_limit = note_limit;
/// A block may have proofs of several logs, or for several policies. Any beyond these are not read.
inline constexpr std::size_t most_log_proofs = 8;

struct LogProof {
  /// Checks no signature. Throws Reason::garbled or Reason::limit.
  static LogProof parse(std::string_view text);
  /// Whether the path leads from this entry to the root in the note. Only a LogPolicy says whose root that
  /// is.
  [[nodiscard]] bool includes(ByteView entry) const;

  std::uint64_t index = 0;
  /// From the leaf's sibling upward.
  std::vector<LogHash> path;
  /// The signed checkpoint.
  Note note;
};

} // namespace spxsign
