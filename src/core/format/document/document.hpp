// Reads our text files in the one spelling that we write. repo/text brings a file back to that spelling
// first.
#pragma once

#include "core/format/document/fields.hpp"

namespace spxsign {

struct Format {
  /// The name of the first field, whose value is the version: "spxsign-public-key".
  std::string_view type;
  /// "a public key"
  std::string_view noun;
  /// The names of all its other fields, between spaces. Tidying needs them to find where lines and documents
  /// end.
  std::string_view fields;
  /// The newest that this program reads.
  std::uint64_t version = 1;

  /// A writer that holds the first line.
  [[nodiscard]] FieldWriter start() const;
};

/// Fields whose names start with X-, which are signed but which a reader may ignore. Sorted by name.
using Extensions = std::vector<std::pair<std::string, std::string>>;
Extensions read_extensions(FieldReader& fields);

/// A file of one or more documents. The bytes must outlive the reader.
class DocumentReader : public FieldReader {
public:
  /// For a file of one document: stands after its first line.
  DocumentReader(ByteView bytes, const Format& format);
  /// The file must start with one of `formats`; the first of them names what was wanted if it does not.
  DocumentReader(ByteView bytes, std::initializer_list<Format> formats);

  /// If the next line starts a document of that format, moves past it. Throws for a newer version.
  [[nodiscard]] bool enter(const Format& format);
  /// The version that the document last entered gives in its first line.
  [[nodiscard]] std::uint64_t version() const { return version_; }
  /// Throws if anything is left.
  void finish();

private:
  std::uint64_t version_ = 0;
  std::string_view field_names_;
};

} // namespace spxsign
