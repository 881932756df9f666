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

} // namespace

void OneTimeTree::select(std::uint32_t leaf, MutableBytes signature, MutableBytes path) {
  leaf_ = leaf;
  signature_ = signature;
  open(leaf, path);
}

void build_top_tree(OneTimeTree& tree, KeyPair& key, const Engine& engine) {
  Schedule schedule(engine);
  schedule.add(tree);
  schedule.build_all();
  key.top_tree = tree.middle();
  append(key.public_key, tree.roots());
}

void sign_with_hypertree(FewTimeKey& few_time, std::span<const std::unique_ptr<OneTimeTree>> layers,
                         const KeyPair& key, const Engine& engine) {
  layers.back()->reuse(key.top_tree);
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
    if (bottom_up && tree != layers.back()) {
      tree->sign_while_building(root);
    } else {
      tree->sign(root);
    }
    if (bottom_up) {
      schedule.build(*tree);
    }
    root = tree->roots();
  }

  if (!std::ranges::equal(root, ByteView(key.public_key).last(root.size()))) {
    throw Error(Reason::fault, "the top tree does not lead to the public key",
                "the key or this machine's memory is damaged; try again, then try a backup of the key");
  }
}

} // namespace spxsign
