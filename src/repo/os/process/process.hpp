// Child processes. No shell is involved.
#pragma once

#include "repo/os/file/descriptor.hpp"

#include <chrono>
#include <functional>
#include <optional>
#include <vector>

#include <sys/types.h>

namespace spxsign {

struct Launch {
  /// Looked for in PATH if it has no slash.
  std::string program;
  /// Starting with the name that the program is to see.
  std::vector<std::string> arguments;
  /// If we are root and this is set, the program runs as that user.
  std::string user;
};

/// A child with pipes for its standard input and output. One that still runs at the end is killed.
class Process {
public:
  explicit Process(const Launch& launch);
  /// Runs `work` in a copy of this process. Its result is the exit status.
  explicit Process(const std::function<int()>& work);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  [[nodiscard]] int input() const { return input_.get(); }
  [[nodiscard]] int output() const { return output_.get(); }

  struct Outcome {
    /// As a shell gives it: 127 if the program could not be run, above 128 after a signal.
    int status = 0;
    std::string output;
  };
  /// Closes its input, reads up to `limit` bytes of output, and waits for its end.
  Outcome finish(std::size_t limit);
  /// Closes its input, and gives its status if it then ends within that time.
  std::optional<int> end_within(std::chrono::milliseconds time);

private:
  int wait();

  Descriptor input_;
  Descriptor output_;
  pid_t id_ = -1;
};

inline constexpr int status_not_run = 127;

} // namespace spxsign
