// Debian's control-file syntax, deb822(5).
#pragma once

#include "core/base/bytes.hpp"
#include "core/format/release/paragraph.hpp"

#include <functional>
#include <optional>
#include <string>

namespace spxsign {

/// One paragraph. It refers to the text that it was made from.
class Stanza {
public:
  /// Throws Reason::malformed for a line that is neither a field, a continuation nor a comment, and for a
  /// second paragraph. `first_line` is where the text stands in its file.
  explicit Stanza(std::string_view text, std::size_t first_line = 1);

  /// The value with its continuation lines, trimmed. Names match in any case. A field that stands twice is an
  /// error, because programs disagree about which one counts.
  [[nodiscard]] std::optional<std::string_view> find(std::string_view name) const;

private:
  std::vector<Paragraph::Field> fields_;
};

/// Cuts a stream into stanzas, holding one at a time.
class StanzaSplitter {
public:
  static constexpr std::size_t stanza_limit = 16 * mib;

  explicit StanzaSplitter(std::function<void(const Stanza&)> visit) : visit_(std::move(visit)) {}

  void feed(ByteView bytes);
  void finish();

private:
  void end_line();

  std::function<void(const Stanza&)> visit_;
  std::string pending_;
  std::size_t line_start_ = 0;
  std::size_t lines_ended_ = 0;
  std::size_t first_line_ = 1;
};

} // namespace spxsign
