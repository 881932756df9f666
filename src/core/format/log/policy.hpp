// Which logs count, and which witnesses must have cosigned their heads (c2sp.org/tlog-policy).
#pragma once

#include "core/format/log/proof.hpp"

#include <functional>

namespace spxsign {

inline constexpr std::size_t log_policy_limit = 64 * kib;
/// Of logs, and twice as many of witnesses and groups together.
inline constexpr std::size_t most_policy_logs = 32;

struct LogPolicy {
  /// A witness, which has a key, or else a group.
  struct Party {
    /// It means something only within the policy.
    std::string name;
    std::optional<VerifierKey> key;
    /// Where a publisher reaches the witness. May be empty.
    std::string url;
    /// Places in `parties`, all before this one, and how many of them the group needs.
    std::vector<std::size_t> members;
    std::size_t needed = 0;
  };

  /// Throws Reason::malformed, Reason::limit or Reason::unsupported. Pass what people saved through
  /// PlainText.
  static LogPolicy parse(std::string_view text);

  /// Whether those witnesses for whom `has_cosigned` holds are enough. It is asked once about each.
  [[nodiscard]] bool has_quorum(const std::function<bool(const VerifierKey&)>& has_cosigned) const;
  /// The checkpoint in a note that one of the logs has signed under its own name. Throws Reason::unlogged if
  /// none has, and what the note and the checkpoint throw.
  [[nodiscard]] Checkpoint require_log(const Note& note) const;
  /// The same, and a quorum must have cosigned it.
  [[nodiscard]] Checkpoint require_witnessed(const Note& note) const;

  /// At least one. The name of each is its origin.
  std::vector<VerifierKey> logs;
  std::vector<Party> parties;
  /// A place in `parties`. Nothing for "quorum none".
  std::optional<std::size_t> quorum;
  /// The same policy without comments and URLs, and with single spaces. A keyring holds these.
  std::vector<std::string> lines;
};

} // namespace spxsign
