// The part of secret.hpp that makes and compares secrets, which a verifier never does.
#include "core/base/secret.hpp"

#include <sodium.h>

namespace spxsign {

void fill_random(MutableBytes out) {
  start_sodium();
  if (!out.empty()) {
    randombytes_buf(out.data(), out.size());
  }
}

SecretBuffer SecretBuffer::random(std::size_t size) {
  SecretBuffer buffer(size);
  fill_random(buffer.span());
  return buffer;
}

bool equal_in_constant_time(ByteView a, ByteView b) {
  if (a.size() != b.size() || a.empty()) {
    return a.size() == b.size();
  }
  int difference = sodium_memcmp(a.data(), b.data(), a.size());
  declassify(&difference, sizeof difference);
  return difference == 0;
}

} // namespace spxsign
