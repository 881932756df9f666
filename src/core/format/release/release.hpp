// What a Release file says. None of it is to be believed until a signature over `digest` holds.
#pragma once

#include "core/crypto/hash/sha2.hpp"
#include "core/format/deb822/stanza.hpp"
#include "core/format/release/canonical.hpp"
#include "core/format/release/date.hpp"
#include "core/format/release/listing.hpp"

#include <vector>

namespace spxsign {

/// What a listed file is to apt.
enum class ListedRole {
  /// apt, a plugin of it or the installer fetches it by this listing.
  index,
  /// A release or a signature, which is written after the listing or changes when it is signed again.
  signature,
  /// Anything else that happened to lie in the folder.
  stray,
};

ListedRole listed_role(std::string_view path);

/// Which kind of source finds Packages or Sources files in a release.
enum class Layout {
  flat,       ///< they lie at the top
  components, ///< none lies at the top, as is usual under dists/
  unclear,    ///< they lie at the top and in components
};

struct Release {
  /// From the bytes of a Release or an InRelease file. Fields are read as apt reads them.
  static Release parse(std::string_view file);

  /// The first stanza, which is all that apt reads. It refers to `text`.
  [[nodiscard]] Stanza fields() const;
  /// Leaves out a file other than an index if two lines disagree about it.
  [[nodiscard]] std::vector<Listing> files() const;
  [[nodiscard]] Layout layout() const;
  /// Whether `name` is its Suite or its Codename.
  [[nodiscard]] bool is_called(std::string_view name) const;
  /// Its Suite and Codename, for a message.
  [[nodiscard]] std::string names() const;

  /// The canonical text.
  std::string text;
  Sha256Digest digest;
  std::string origin;
  std::string suite;
  std::string codename;
  /// Nothing if the field is missing or cannot be read.
  std::optional<Time> date;
  std::optional<Time> valid_until;
};

} // namespace spxsign
