// Which files the start of a log names, so that just those are signed again.
#pragma once

#include "core/format/statement/statement.hpp"
#include "repo/log/tile_tree.hpp"

#include <map>
#include <set>

namespace spxsign {

class LoggedFiles {
public:
  /// Reads the first `size` entries, and keeps those that are about the contents of one of `files`.
  LoggedFiles(TileTree& tree, std::uint64_t size, const std::vector<Statement>& files);

  /// The keys that signed any file within those entries.
  [[nodiscard]] const std::set<Fingerprint>& signers() const { return signers_; }

  struct Entry {
    std::uint64_t index;
    Statement statement;
  };
  /// The last entry by one of `keys` that has the digests, kind, name and package of `file`. Throws a refusal
  /// if there is none, if it has expired, or if those entries revoke its key.
  [[nodiscard]] const Entry& entry_for(const Statement& file, const std::set<Fingerprint>& keys,
                                       Time now) const;

private:
  std::uint64_t size_;
  /// In the log's order.
  std::map<Sha256Digest, std::vector<Entry>> by_contents_;
  std::set<Fingerprint> signers_;
  /// The first entry by which each key revokes itself.
  std::map<Fingerprint, std::uint64_t> revocations_;
};

} // namespace spxsign
