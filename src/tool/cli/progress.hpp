// A progress bar on standard error.
#pragma once

#include "core/crypto/scheme/scheme.hpp"
#include "tool/cli/console.hpp"

#include <chrono>
#include <mutex>

namespace spxsign {

/// Appears only on a terminal, and only once the work has taken long enough to notice. It erases itself when
/// it ends; print only after `erase`. Any thread may advance it.
class Progress {
public:
  Progress(const Console& console, std::string label);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// Shares of the whole, from 0 to 1.
  void set(double done);
  void add(double share);

  /// Makes room for other output. The bar returns when there is more progress.
  void erase();

  /// Advances as one of `files` is read, if its size is known.
  [[nodiscard]] std::function<void(ByteView)> reading(std::optional<std::uint64_t> size, std::size_t files);
  /// `engine`, reporting here.
  [[nodiscard]] Engine watching(Engine engine);

private:
  void draw();

  const bool enabled_;
  const std::string label_;
  std::mutex mutex_;
  double done_ = 0;
  bool drawn_ = false;
  std::chrono::steady_clock::time_point next_drawing_;
};

} // namespace spxsign
