// Puts statements into a log, under one new checkpoint that the witnesses have cosigned.
#pragma once

#include "core/format/statement/signer.hpp"
#include "repo/log/log_folder.hpp"
#include "repo/log/tile_tree.hpp"

#include <mutex>

namespace spxsign {

/// What the log gives for the statements of one run, which are numbered as they were passed in.
class LogReceipt {
public:
  struct Place {
    std::uint64_t index = 0;
    /// False if the log had the statement already.
    bool is_new = false;
  };

  LogReceipt(TileTree tree, Note checkpoint, std::vector<Place> places, std::vector<std::string> warnings);

  [[nodiscard]] const Place& place(std::size_t number) const { return places_.at(number); }
  /// About the witnesses that the quorum had to do without.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }
  /// The block of that number, with its proof. Any thread may ask.
  [[nodiscard]] Block proved(std::size_t number, Block block) const;

private:
  mutable std::mutex tree_in_use_;
  mutable TileTree tree_;
  Note checkpoint_;
  std::vector<Place> places_;
  std::vector<std::string> warnings_;
};

/// Logs the statement of each of `count` blocks. One that is known to be in the log gets no second entry: a
/// keyring's, a revocation's, and that of a block whose earlier proof says where it stands.
///
/// Throws Reason::unwritable without a quorum, and Reason::conflict for a fork, which a witness or such a
/// proof can show. Entries may stay in the log after a failure, but no proof for them has been given out.
std::shared_ptr<const LogReceipt> append_to_log(const LogFolder& log, std::size_t count,
                                                const BatchSignatures& block);

} // namespace spxsign
