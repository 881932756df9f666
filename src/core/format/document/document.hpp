// Reads our text files as people bring them: re-encoded, indented, quoted in a mail, or squeezed onto one
// line.
#pragma once

#include "core/format/document/fields.hpp"
#include "core/format/document/plain_text.hpp"

namespace spxsign {

struct Format {
  /// The name of the first field, whose value is the version: "spxsign-public-key".
  std::string_view type;
  /// "a public key"
  std::string_view noun;
  /// The names of all its other fields, between spaces. They show where lost line ends were.
  std::string_view fields;
  /// The newest that this program reads.
  std::uint64_t version = 1;

  /// A writer that holds the first line.
  [[nodiscard]] FieldWriter start() const;
};

/// Fields whose names start with X-, which are signed but which a reader may ignore. Sorted by name.
using Extensions = std::vector<std::pair<std::string, std::string>>;
Extensions read_extensions(FieldReader& fields);

/// A file of one or more documents. Text around them is skipped, unless it looks like a piece of one.
class DocumentReader : public FieldReader {
public:
  /// For a file of one document: stands after its first line.
  DocumentReader(ByteView bytes, const Format& format);
  /// The file must start with one of `formats`; the first of them names what was wanted if it does not.
  DocumentReader(ByteView bytes, std::initializer_list<Format> formats);

  /// Moves to the next document, and past its first line if it has that format. Throws for a newer version.
  [[nodiscard]] bool enter(const Format& format);
  /// The version that the document last entered gives in its first line.
  [[nodiscard]] std::uint64_t version() const { return version_; }
  /// Throws if anything of ours is left.
  void finish();

private:
  void skip_surroundings();
  [[nodiscard]] SecretBuffer restore_lines(std::string_view line) const;

  std::uint64_t version_ = 0;
  PlainText text_;
  SecretBuffer restored_;
  std::vector<std::string_view> names_;
};

} // namespace spxsign
