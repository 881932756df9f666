// Keeps a signer's memory from growing with the number of callers who send it large things at once.
#pragma once

#include "core/base/bytes.hpp"

#include <array>
#include <condition_variable>
#include <map>
#include <mutex>

#include <sys/types.h>

namespace spxsign {

/// What a request needs memory for. Each has a budget of its own, and a request takes its shares in this
/// order. So whoever waits, waits for callers who are further on, and those never wait for it.
enum class MemoryUse { request, comments, list, file, parser, answer };

/// For each use. The lower limit keeps one user from taking it all.
inline constexpr std::uint64_t memory_for_all_users = 512 * mib;
inline constexpr std::uint64_t memory_for_one_user = 256 * mib;
/// Is not counted, so that nobody can make a small request wait for it.
inline constexpr std::uint64_t petty_memory = mib;

class MemoryBudget {
  friend class MemoryShare;

  struct Taken {
    std::uint64_t by_all = 0;
    std::map<uid_t, std::uint64_t> by_user;
  };

  std::mutex mutex_;
  std::condition_variable returned_;
  std::array<Taken, static_cast<std::size_t>(MemoryUse::answer) + 1> taken_;
};

/// Whom memory is counted against. A program with a single caller needs no budget.
struct MemoryAccount {
  MemoryBudget* budget = nullptr;
  uid_t user = 0;
};

/// The right to take that much memory, for as long as this lives.
class MemoryShare {
public:
  /// Waits until there is room. More than one user may have counts as all that it may have.
  MemoryShare(const MemoryAccount& account, MemoryUse use, std::uint64_t bytes);
  MemoryShare(const MemoryShare&) = delete;
  MemoryShare& operator=(const MemoryShare&) = delete;
  ~MemoryShare();

private:
  MemoryAccount account_;
  std::size_t use_;
  std::uint64_t counted_;
};

} // namespace spxsign
