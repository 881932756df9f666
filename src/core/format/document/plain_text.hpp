// Text as editors and shells save it, brought back to UTF-8 with LF. Never applied to a payload.
#pragma once

#include "core/base/secret.hpp"

namespace spxsign {

/// By its byte-order mark, or else by the zero bytes in its first two characters.
bool is_utf16(ByteView bytes);

/// Undoes UTF-16, byte-order marks, and CRLF or CR line ends. Kept in guarded memory, as it may be a secret.
class PlainText {
public:
  explicit PlainText(ByteView bytes);

  [[nodiscard]] std::string_view view() const { return as_text(text_.view()); }

private:
  SecretBuffer text_;
};

} // namespace spxsign
