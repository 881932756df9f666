#include "repo/signing/service/memory_budget.hpp"

#include <algorithm>

namespace spxsign {

MemoryShare::MemoryShare(const MemoryAccount& account, MemoryUse use, std::uint64_t bytes)
    : account_(account), use_(static_cast<std::size_t>(use)),
      counted_(account.budget != nullptr && bytes > petty_memory ? std::min(bytes, memory_for_one_user) : 0) {
  if (counted_ == 0) {
    return;
  }
  MemoryBudget::Taken& taken = account_.budget->taken_[use_];
  std::unique_lock lock(account_.budget->mutex_);
  std::uint64_t& by_user = taken.by_user[account_.user];
  account_.budget->returned_.wait(lock, [&] {
    return by_user + counted_ <= memory_for_one_user && taken.by_all + counted_ <= memory_for_all_users;
  });
  by_user += counted_;
  taken.by_all += counted_;
}

MemoryShare::~MemoryShare() {
  if (counted_ == 0) {
    return;
  }
  MemoryBudget::Taken& taken = account_.budget->taken_[use_];
  const std::lock_guard lock(account_.budget->mutex_);
  taken.by_user.find(account_.user)->second -= counted_;
  taken.by_all -= counted_;
  account_.budget->returned_.notify_all();
}

} // namespace spxsign
