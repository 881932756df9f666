// What an auditor remembers of a log: the last checkpoint that passed, with its signatures.
#pragma once

#include "core/base/time.hpp"
#include "core/format/log/policy.hpp"
#include "repo/log/tile_tree.hpp"
#include "repo/os/file/lock.hpp"

namespace spxsign {

/// Other audits with the same file wait for as long as this lives.
class AuditState {
public:
  explicit AuditState(std::string path);

  [[nodiscard]] const std::string& path() const { return path_; }
  /// Nothing before the first audit.
  [[nodiscard]] const std::optional<Checkpoint>& last() const { return last_; }

  /// Throws Reason::rollback if the log has shrunk, and Reason::conflict if its history was changed. Then
  /// `note`, the tree's signed checkpoint, is kept beside this file: the two together prove the change to
  /// anyone.
  void require_continued(TileTree& tree, const Note& note) const;
  void save(const Note& note) const;

private:
  std::string path_;
  FileLock lock_;
  std::optional<Checkpoint> last_;
};

/// The latest time at or after which a whole quorum has cosigned the note. Nothing if the policy needs no
/// witness.
std::optional<Time> witnessed_since(const LogPolicy& policy, const Note& note);

} // namespace spxsign
