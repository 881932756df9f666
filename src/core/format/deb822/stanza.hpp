// Debian's control-file syntax, deb822(5), read exactly as apt reads it (pkgTagSection::Scan in tagfile.cc).
// Like apt, this takes any text. A caller that wants no more than the format allows asks what was odd.
#pragma once

#include "core/base/bytes.hpp"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace spxsign {

/// apt passes over lines that start with # in sources files. In a Release or an index they are fields.
enum class Comments { none, skipped };

/// Everything is a view into the text that was read, so an editor knows where each word stands.
struct Stanza {
  struct Field {
    /// All that precedes the next colon. So a line with no colon becomes the start of the next field's name,
    /// and hides that field, even if empty lines lie between them.
    std::string_view name;
    /// With any continuation lines, and any comments between those.
    std::string_view value;
  };

  /// Names match in any letter case, and the last of two wins.
  [[nodiscard]] std::optional<std::string_view> find(std::string_view name) const;
  /// Empty if there is no such field.
  [[nodiscard]] std::string_view get(std::string_view name) const { return find(name).value_or(""); }
  /// The words of a field, without those in comments.
  [[nodiscard]] std::vector<std::string_view> words(std::string_view name) const;

  /// A name that stands twice, if any does.
  [[nodiscard]] std::optional<std::string_view> repeated_name() const;
  /// Throws Reason::malformed if there is an odd line.
  void require_plain_lines() const;

  /// Empty if the text starts with two empty lines, or if all of the stanza's lines are indented.
  std::vector<Field> fields;
  /// From the start of its first line to the end of its last.
  std::string_view text;
  /// Where it starts, counted from 1.
  std::size_t line = 0;
  /// The number of the first line that is neither a field nor its continuation.
  std::optional<std::size_t> odd_line;
  /// The text ended in a line with no colon. apt then refuses the whole file, unless that line is a single
  /// character or starts with a CR.
  bool unfinished = false;
};

/// Never throws over what the text holds.
std::vector<Stanza> parse_stanzas(std::string_view text, Comments comments);

/// The same for a stream without comments, holding about one stanza at a time.
class StanzaSplitter {
public:
  /// apt gives up at 2 MiB.
  static constexpr std::size_t stanza_limit = 16 * mib;

  explicit StanzaSplitter(std::function<void(const Stanza&)> visit) : visit_(std::move(visit)) {}

  void feed(ByteView bytes);
  void finish();

private:
  void visit_stanzas(bool at_end);

  std::function<void(const Stanza&)> visit_;
  std::string pending_;
  /// The number of the first line of `pending_`.
  std::size_t line_ = 1;
  /// A long stanza is read again only when twice as much of it is there, which keeps the work linear.
  std::size_t next_try_ = 0;
};

} // namespace spxsign
