// Text as editors and shells save it, brought back to UTF-8 with LF. Never applied to a file that is signed.
#pragma once

#include "core/base/secret.hpp"

namespace spxsign {

/// Whether the bytes start with the byte-order mark of UTF-16. Text without one is taken for UTF-8.
bool is_utf16(ByteView bytes);

/// Undoes UTF-16, byte-order marks, and CRLF or CR line ends. Kept in guarded memory, as it may be a secret.
class PlainText {
public:
  /// Throws if the bytes are marked as UTF-16 and are not. Half a character at the very end is left out.
  explicit PlainText(ByteView bytes);
  /// For bytes that may not be text at all: stops at the first invalid character, and does not throw for it.
  static PlainText as_far_as_valid(ByteView bytes);

  [[nodiscard]] std::string_view view() const { return as_text(text_.view()); }

private:
  PlainText() = default;
  /// Returns false if it had to stop early.
  bool take(ByteView bytes);

  SecretBuffer text_;
};

} // namespace spxsign
