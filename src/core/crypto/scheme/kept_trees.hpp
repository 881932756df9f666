// Public nodes of the trees just below the top one, kept from one signature to the next.
#pragma once

#include "core/base/bytes.hpp"

#include <compare>
#include <map>
#include <mutex>
#include <optional>

namespace spxsign {

/// The upper layers have so few trees that a signer who makes many signatures meets each again and again. It
/// belongs to one key, lives in memory only, and may be used from several threads.
class KeptTrees {
public:
  /// A layer with more trees than this is not kept: few signatures would meet one of them again. Among the
  /// named sets, the 192s ones keep most, 6 MiB for each computation.
  static constexpr std::size_t most_trees = 1024;

  struct Place {
    /// As in `Engine`. If two computations shared a tree, a fault in it would pass their comparison.
    unsigned computation;
    std::size_t layer;
    std::uint64_t tree;

    auto operator<=>(const Place&) const = default;
  };

  struct Tree {
    Buffer middle;
    Buffer root;
  };

  [[nodiscard]] std::optional<Tree> find(Place place) const {
    const std::scoped_lock lock(mutex_);
    const auto found = trees_.find(place);
    return found == trees_.end() ? std::nullopt : std::optional(found->second);
  }

  void keep(Place place, Tree tree) {
    const std::scoped_lock lock(mutex_);
    trees_.insert_or_assign(place, std::move(tree));
  }

  /// After a fault, since any of the trees may be the faulty one.
  void forget() {
    const std::scoped_lock lock(mutex_);
    trees_.clear();
  }

private:
  mutable std::mutex mutex_;
  std::map<Place, Tree> trees_;
};

} // namespace spxsign
