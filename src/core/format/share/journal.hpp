// The list of the files that a running ceremony has begun to write.
#pragma once

#include "core/format/document/document.hpp"
#include "core/format/share/transcript.hpp"

namespace spxsign {

inline constexpr Format journal_format{"spxsign-unfinished-ceremony", "the journal of a ceremony",
                                       "Last Name SHA256"};

struct Journal {
  static Journal decode(ByteView bytes);
  [[nodiscard]] std::string text() const;

  /// Whether the list is complete: the ceremony had begun to write its last files.
  bool has_last_lot = false;
  std::vector<Transcript::Output> outputs;
};

} // namespace spxsign
