// An open file descriptor, and errors from the system in our own terms.
#pragma once

#include "core/base/bytes.hpp"
#include "core/base/error.hpp"

#include <utility>

namespace spxsign {

class Descriptor {
public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(other.release()) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int get() const { return number_; }
  [[nodiscard]] int release() { return std::exchange(number_, -1); }
  explicit operator bool() const { return number_ >= 0; }

private:
  int number_ = -1;
};

/// "path: cannot `action`: <errno in words>", with the next step that suits errno. Call it straight after
/// the failure.
Error system_failure(Reason reason, std::string_view action, std::string_view path);

/// For a pipe or a device that stands where we look for a file. Opening it could block for ever.
Error not_a_regular_file(Reason reason, std::string_view path);

/// Reads up to `out.size()` bytes; 0 only at the end. `path` is for the error.
std::size_t read_some(int descriptor, MutableBytes out, std::string_view path);

void write_all(int descriptor, ByteView bytes, std::string_view path);

} // namespace spxsign
