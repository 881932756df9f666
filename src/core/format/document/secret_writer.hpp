// Builds a text that holds a secret, in guarded memory.
#pragma once

#include "core/base/secret.hpp"

namespace spxsign {

class SecretWriter {
public:
  explicit SecretWriter(std::size_t capacity) : text_(capacity) {}

  void add(std::string_view piece);
  /// Folded into lines, each after `indent`.
  void add_base64_lines(ByteView bytes, std::string_view indent);
  SecretBuffer finish();

private:
  SecretBuffer text_;
  std::size_t size_ = 0;
};

} // namespace spxsign
