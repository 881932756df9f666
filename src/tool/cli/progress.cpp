#include "tool/cli/progress.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <utility>

namespace spxsign {
namespace {

constexpr std::chrono::milliseconds first_delay(200);
constexpr std::chrono::milliseconds redraw_delay(100);
constexpr std::string_view erase_line = "\r\x1b[K";

} // namespace

Progress::Progress(const Console& console, std::string label)
    : enabled_(stderr_is_screen() && !console.is_quiet()), label_(std::move(label)),
      next_drawing_(std::chrono::steady_clock::now() + first_delay) {}

Progress::~Progress() { erase(); }

void Progress::erase() {
  if (std::exchange(drawn_, false)) {
    write_stderr(erase_line);
  }
}

std::function<void(ByteView)> Progress::reading(std::optional<std::uint64_t> size, std::size_t files) {
  const double per_byte = size > 0U ? 1 / (static_cast<double>(*size) * static_cast<double>(files)) : 0;
  return [this, per_byte](ByteView piece) { add(per_byte * static_cast<double>(piece.size())); };
}

void Progress::set(double done) {
  if (enabled_) {
    const std::scoped_lock lock(mutex_);
    done_ = done;
    draw();
  }
}

void Progress::add(double share) {
  if (enabled_) {
    const std::scoped_lock lock(mutex_);
    done_ += share;
    draw();
  }
}

Engine Progress::watching(Engine engine) {
  engine.progress = [this](double done) { set(done); };
  return engine;
}

void Progress::draw() {
  constexpr std::size_t width = 30;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_drawing_) {
    return;
  }
  next_drawing_ = now + redraw_delay;
  drawn_ = true;
  const auto percent = static_cast<std::size_t>(100 * std::clamp(done_, 0.0, 1.0));
  std::string bar(width * percent / 100, '#');
  bar.resize(width, '.');
  write_stderr(concat(erase_line, printable(label_), " [", bar, "] ", percent, '%'));
}

} // namespace spxsign
