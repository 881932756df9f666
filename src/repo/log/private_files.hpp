// The files of a log that are not served: its key, and the entries that are on their way in.
#pragma once

#include "core/format/document/document.hpp"
#include "core/format/log/writing.hpp"

namespace spxsign {

inline constexpr Format log_key_format{"spxsign-log-key", "the secret key of a log", "Origin Secret"};
inline constexpr std::size_t log_key_limit = 4 * kib;
/// The most that a witness's cosignature of the newer kind can cover.
inline constexpr std::size_t longest_log_origin = 255;

SecretBuffer encode_log_key(std::string_view origin, ByteView seed);
LogKey decode_log_key(ByteView bytes);

inline constexpr std::size_t log_intent_limit = 1024 * mib;

/// Entries that the log is bound to take next, and the head that they lead to.
struct LogIntent {
  /// Throws Reason::garbled.
  static LogIntent decode(ByteView bytes);
  /// The checkpoint's text without a signature, an empty line, and the entries as one long bundle.
  [[nodiscard]] Buffer bytes() const;

  Checkpoint head;
  std::vector<std::string> entries;
};

} // namespace spxsign
