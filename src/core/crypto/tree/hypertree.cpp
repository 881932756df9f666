#include "core/crypto/tree/hypertree.hpp"

#include "core/base/error.hpp"
#include "core/base/parallel.hpp"

#include <algorithm>
#include <mutex>

namespace spxsign {

namespace {

/// Builds the pieces of several forests, and reports how much of the whole work is done.
class Schedule {
public:
  explicit Schedule(const Engine& engine) : engine_(engine) {}

  void add(Forest& forest) {
    for (std::size_t piece = 0; piece < forest.pieces(); ++piece) {
      tasks_.push_back({&forest, piece, forest.piece_cost(piece)});
      total_ += tasks_.back().cost;
    }
  }

  /// Builds one forest, on the calling thread.
  void build(const Forest& forest) {
    for (const Task& task : tasks_) {
      if (task.forest == &forest) {
        run(task);
      }
    }
  }

  /// Builds all forests, on all threads. The longest pieces go first, so that the threads finish together.
  void build_all() {
    std::ranges::sort(tasks_, std::greater(), &Task::cost);
    parallel_for(tasks_.size(), engine_.threads, [this](std::size_t i) { run(tasks_[i]); });
  }

private:
  struct Task {
    Forest* forest;
    std::size_t piece;
    double cost;
  };

  void run(const Task& task) {
    task.forest->build_piece(task.piece);
    if (engine_.progress) {
      const std::scoped_lock lock(reporting_);
      done_ += task.cost;
      engine_.progress(done_ / total_);
    }
  }

  const Engine& engine_;
  std::vector<Task> tasks_;
  std::mutex reporting_;
  double total_ = 0;
  double done_ = 0;
};

struct UpperTree {
  OneTimeTree& tree;
  KeptTrees::Place place;
  /// Empty unless the tree was kept before.
  Buffer kept_root;
};

/// The trees of a signature that are worth keeping. Those that were kept before are not built again.
std::vector<UpperTree> reuse_upper_trees(std::span<const std::unique_ptr<OneTimeTree>> layers,
                                         const KeyPair& key, unsigned computation) {
  std::vector<UpperTree> upper;
  std::uint64_t number = 0;
  std::uint64_t trees = 1;
  for (std::size_t layer = layers.size() - 1; key.kept_trees && layer-- > 0;) {
    const OneTimeTree& above = *layers[layer + 1];
    number = number << above.layout().height | above.leaf();
    trees <<= above.layout().height;
    if (trees > KeptTrees::most_trees) {
      break;
    }
    upper.push_back({*layers[layer], {computation, layer, number}});
    if (std::optional<KeptTrees::Tree> kept = key.kept_trees->find(upper.back().place)) {
      layers[layer]->reuse(kept->middle);
      upper.back().kept_root = std::move(kept->root);
    }
  }
  return upper;
}

/// Keeps the new trees. One that was kept before must still have its root, or a one-time key has just signed
/// a second one.
void keep_upper_trees(std::span<const UpperTree> upper, const KeyPair& key) {
  for (const auto& [tree, place, kept_root] : upper) {
    if (kept_root.empty()) {
      key.kept_trees->keep(place, {tree.middle(), tree.signed_root()});
    } else if (tree.signed_root() != kept_root) {
      key.kept_trees->forget();
      throw Error(Reason::fault, "a tree that was kept in memory has changed; nothing was written",
                  "stop signing here, run 'spxsign selftest', and test the machine's memory");
    }
  }
}

} // namespace

void OneTimeTree::select(std::uint32_t leaf, MutableBytes signature, MutableBytes path) {
  leaf_ = leaf;
  signature_ = signature;
  open(leaf, path);
}

void build_forest(Forest& forest, const Engine& engine) {
  Schedule schedule(engine);
  schedule.add(forest);
  schedule.build_all();
}

void build_top_tree(OneTimeTree& tree, KeyPair& key, const Engine& engine) {
  build_forest(tree, engine);
  key.top_tree = tree.middle();
  append(key.public_key, tree.roots());
}

Buffer sign_upwards(FewTimeKey& few_time, std::span<const std::unique_ptr<OneTimeTree>> layers,
                    const Engine& engine) {
  Schedule schedule(engine);
  schedule.add(few_time);
  for (const auto& tree : layers) {
    schedule.add(*tree);
  }

  // Each tree can be built without the others, but what it signs is the root of the tree below. A single
  // thread goes from the bottom up, so it knows that root in time to collect the signature while it builds
  // the tree. Several threads build all trees at once, and afterwards walk the chains of the signing leaves a
  // second time.
  const bool bottom_up = engine.threads <= 1;
  if (bottom_up) {
    schedule.build(few_time);
  } else {
    schedule.build_all();
  }
  Buffer root = few_time.public_key();
  for (const auto& tree : layers) {
    if (bottom_up && !tree->is_reused()) {
      tree->sign_while_building(root);
    } else {
      tree->sign(root);
    }
    if (bottom_up) {
      schedule.build(*tree);
    }
    root = tree->finish();
  }

  return root;
}

void require_public_root(ByteView root, const KeyPair& key) {
  if (!std::ranges::equal(root, ByteView(key.public_key).last(root.size()))) {
    throw Error(Reason::fault, "the top tree does not lead to the public key",
                "the key or this machine's memory is damaged; try again, then try a backup of the key");
  }
}

void sign_with_hypertree(FewTimeKey& few_time, std::span<const std::unique_ptr<OneTimeTree>> layers,
                         const KeyPair& key, const Engine& engine) {
  layers.back()->reuse(key.top_tree);
  const std::vector<UpperTree> upper = reuse_upper_trees(layers, key, engine.computation);
  require_public_root(sign_upwards(few_time, layers, engine), key);
  keep_upper_trees(upper, key);
}

} // namespace spxsign
