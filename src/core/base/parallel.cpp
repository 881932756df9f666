#include "core/base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <system_error>
#include <thread>
#include <vector>

namespace spxsign {

void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  const auto drain = [&] {
    try {
      for (std::size_t i = next++; i < count && !failed; i = next++) {
        work(i);
      }
    } catch (...) {
      if (!failed.exchange(true)) {
        failure = std::current_exception();
      }
    }
  };
  {
    std::vector<std::jthread> others;
    while (others.size() + 1 < std::min<std::size_t>(threads, count)) {
      try {
        others.emplace_back(drain);
      } catch (const std::system_error&) {
        break; // A limit on threads or memory: those that did start share the work.
      }
    }
    drain();
  }
  if (failure) {
    std::rethrow_exception(failure);
  }
}

} // namespace spxsign
