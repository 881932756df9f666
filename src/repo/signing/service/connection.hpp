// Bytes to and from another program, which is never waited for without a deadline.
#pragma once

#include "core/base/bytes.hpp"

#include <chrono>
#include <optional>

namespace spxsign {

using Patience = std::chrono::milliseconds;
using Deadline = std::chrono::steady_clock::time_point;

inline Deadline deadline_after(Patience patience) { return std::chrono::steady_clock::now() + patience; }

/// Both functions move at least one byte, and say how many. They return 0 if the other side has hung up, and
/// nothing if the deadline has passed.
class Connection {
public:
  Connection() = default;
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  virtual ~Connection() = default;

  virtual std::optional<std::size_t> read(MutableBytes out, Deadline deadline) = 0;
  virtual std::optional<std::size_t> write(ByteView bytes, Deadline deadline) = 0;
};

/// A socket or two pipes. It makes them non-blocking, and does not close them.
class DescriptorConnection final : public Connection {
public:
  DescriptorConnection(int input, int output);

  std::optional<std::size_t> read(MutableBytes out, Deadline deadline) override;
  std::optional<std::size_t> write(ByteView bytes, Deadline deadline) override;

private:
  int input_;
  int output_;
};

} // namespace spxsign
