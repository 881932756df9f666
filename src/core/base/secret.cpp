#include "core/base/secret.hpp"

#include "core/base/error.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include <sodium.h>

namespace spxsign {

void start_sodium() {
  static const bool started = sodium_init() >= 0;
  if (!started) {
    throw Error(Reason::internal, "libsodium did not start", "check that /dev/urandom can be read");
  }
}

void wipe(void* memory, std::size_t size) { sodium_memzero(memory, size); }

SecretBuffer::SecretBuffer(std::size_t size) : size_(size) {
  if (size == 0) {
    return;
  }
  start_sodium();
  data_ = static_cast<std::uint8_t*>(sodium_malloc(size));
  if (data_ == nullptr) {
    throw std::bad_alloc();
  }
  wipe(data_, size);
}

SecretBuffer SecretBuffer::copy_of(ByteView bytes) {
  SecretBuffer copy(bytes.size());
  std::ranges::copy(bytes, copy.data_);
  return copy;
}

SecretBuffer::SecretBuffer(SecretBuffer&& other) noexcept
    : data_(std::exchange(other.data_, nullptr)), size_(std::exchange(other.size_, 0)) {}

SecretBuffer& SecretBuffer::operator=(SecretBuffer&& other) noexcept {
  std::swap(data_, other.data_);
  std::swap(size_, other.size_);
  return *this;
}

SecretBuffer::~SecretBuffer() { sodium_free(data_); }

void SecretBuffer::truncate(std::size_t size) {
  if (size < size_) {
    wipe(data_ + size, size_ - size);
    size_ = size;
  }
}

} // namespace spxsign
