// Cuts a stream into the blocks of a hash function.
#pragma once

#include "core/base/secret.hpp"

#include <algorithm>

namespace spxsign {

template <std::size_t BlockSize> class BlockBuffer {
public:
  BlockBuffer() = default;
  BlockBuffer(const BlockBuffer&) = default;
  BlockBuffer& operator=(const BlockBuffer&) = default;
  ~BlockBuffer() { wipe(block_.data(), BlockSize); }

  /// Calls `consume` with runs of whole blocks, and keeps what is left over.
  template <class Consume> void add(ByteView bytes, const Consume& consume) {
    const std::size_t kept = waiting();
    total_ += bytes.size();
    if (kept > 0) {
      const std::size_t taken = std::min(bytes.size(), BlockSize - kept);
      std::copy_n(bytes.begin(), taken, block_.begin() + kept);
      bytes = bytes.subspan(taken);
      if (kept + taken < BlockSize) {
        return;
      }
      consume(ByteView(block_));
    }
    const std::size_t whole = bytes.size() - bytes.size() % BlockSize;
    if (whole > 0) {
      consume(bytes.first(whole));
    }
    std::copy(bytes.begin() + whole, bytes.end(), block_.begin());
  }

  [[nodiscard]] std::uint64_t total() const { return total_; }
  /// How many bytes wait for their block to fill.
  [[nodiscard]] std::size_t waiting() const { return static_cast<std::size_t>(total_ % BlockSize); }

private:
  std::array<std::uint8_t, BlockSize> block_{};
  std::uint64_t total_ = 0;
};

} // namespace spxsign
