// Containers for secrets. They move, never copy, and wipe themselves.
#pragma once

#include "core/base/bytes.hpp"

#include <type_traits>

namespace spxsign {

/// Zeroes memory in a way that the compiler cannot drop.
void wipe(void* memory, std::size_t size);

/// Fills `out` from the operating system's generator.
void fill_random(MutableBytes out);

/// Compares without a branch on the contents. The lengths and the answer are public.
bool equal_in_constant_time(ByteView a, ByteView b);

/// Names a place where a value derived from secrets becomes public. It does nothing in the program; the
/// timing test links its own definition, which tells Valgrind that branches on the value are fine from here.
void declassify(const void* memory, std::size_t size);

/// A short-lived secret on the stack, such as a one-time key.
template <class T>
  requires std::is_trivially_copyable_v<T>
class Secret {
public:
  Secret() = default;
  Secret(Secret&& other) noexcept : value_(other.value_) { wipe(&other.value_, sizeof(T)); }
  Secret(const Secret&) = delete;
  Secret& operator=(const Secret&) = delete;
  Secret& operator=(Secret&&) = delete;
  ~Secret() { wipe(&value_, sizeof(T)); }

  T& operator*() { return value_; }
  const T& operator*() const { return value_; }
  T* operator->() { return &value_; }
  const T* operator->() const { return &value_; }

private:
  T value_{};
};

/// Long-lived secret bytes. They lie between guard pages, are left out of core dumps, and are locked against
/// swapping as far as the limit on locked memory allows. This is what "guarded memory" means elsewhere.
class SecretBuffer {
public:
  SecretBuffer() = default;
  /// `size` zero bytes.
  explicit SecretBuffer(std::size_t size);
  static SecretBuffer copy_of(ByteView bytes);
  static SecretBuffer random(std::size_t size);

  SecretBuffer(SecretBuffer&& other) noexcept;
  SecretBuffer& operator=(SecretBuffer&& other) noexcept;
  SecretBuffer(const SecretBuffer&) = delete;
  SecretBuffer& operator=(const SecretBuffer&) = delete;
  ~SecretBuffer();

  [[nodiscard]] ByteView view() const { return {data_, size_}; }
  [[nodiscard]] MutableBytes span() { return {data_, size_}; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

  /// Keeps at most the first `size` bytes and wipes the rest.
  void truncate(std::size_t size);

private:
  std::uint8_t* data_ = nullptr;
  std::size_t size_ = 0;
};

/// Starts libsodium. Whatever calls libsodium's generator, allocator or password hash calls this first.
void start_sodium();

} // namespace spxsign
