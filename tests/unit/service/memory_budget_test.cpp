// Large requests take turns, so that the signer's memory does not grow with the number of callers.
#include "repo/signing/service/memory_budget.hpp"
#include "unit/catch.hpp"

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

using namespace spxsign;

namespace {

/// The most shares that sixteen callers, of that many users, ever held at once.
int most_shares_at_once(uid_t users, std::uint64_t bytes) {
  MemoryBudget budget;
  std::mutex mutex;
  int held = 0;
  int most = 0;
  const auto count = [&](int change) {
    const std::lock_guard lock(mutex);
    held += change;
    most = std::max(most, held);
  };
  std::vector<std::jthread> callers(16);
  for (uid_t i = 0; i < callers.size(); ++i) {
    callers[i] = std::jthread([&, i] {
      const MemoryShare share({&budget, i % users}, MemoryUse::list, bytes);
      count(1);
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
      count(-1);
    });
  }
  callers.clear();
  return most;
}

} // namespace

TEST_CASE("callers wait until there is memory for them, and all get their turn") {
  CHECK(most_shares_at_once(1, 100 * mib) <= 2);
  CHECK(most_shares_at_once(16, 100 * mib) <= 5);
  CHECK(most_shares_at_once(1, UINT64_MAX) == 1);
  CHECK(most_shares_at_once(16, UINT64_MAX) <= 2);
}

TEST_CASE("a user who has taken all holds up no other user, no other use and nothing small") {
  MemoryBudget budget;
  std::atomic<bool> got_more = false;
  std::jthread greedy;
  {
    const MemoryShare all({&budget, 1}, MemoryUse::list, memory_for_one_user);
    greedy = std::jthread([&] {
      const MemoryShare more({&budget, 1}, MemoryUse::list, petty_memory + 1);
      got_more = true;
    });
    const MemoryShare other_user({&budget, 2}, MemoryUse::list, memory_for_one_user);
    const MemoryShare other_use({&budget, 1}, MemoryUse::file, memory_for_one_user);
    const MemoryShare small({&budget, 1}, MemoryUse::list, petty_memory);
    CHECK_FALSE(got_more);
  }
  greedy.join();
  CHECK(got_more);
}
