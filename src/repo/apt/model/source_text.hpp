// The text of apt's source files and mirror lists: which URIs are in it, and where.
#pragma once

#include "repo/apt/model/uri.hpp"

#include <vector>

namespace spxsign::apt {

/// An entry's Signed-By, and how to give it another value: `size` bytes at `offset` make way for `before`,
/// the new value and `after`.
struct SignedBy {
  /// Empty if the option is not given.
  std::string value;
  std::size_t offset = 0;
  std::size_t size = 0;
  std::string_view before;
  std::string_view after;
};

/// A URI where it stands in a file, with what is fetched from it.
struct SourceEntry {
  Uri uri;
  /// A flat repository's ends in a slash.
  std::vector<std::string> suites;
  std::vector<std::string> components;
  bool enabled = true;
  /// The option of that name: yes, no, or the name of a snapshot.
  std::string snapshot;
  /// Those options likewise, and empty if they are not given.
  std::string check_date;
  std::string date_max_future;
  SignedBy signed_by;
  /// Whether apt is told to do without an OpenPGP signature.
  bool trusted = false;
  /// Of the URI's first byte.
  std::size_t offset = 0;
  std::size_t line = 0;
};

/// `text` with `value` in the place of each `variable`.
std::string substituted(std::string text, std::string_view variable, std::string_view value);

/// `architecture` is what $(ARCH) stands for.
std::vector<SourceEntry> parse_one_line_sources(std::string_view text, std::string_view architecture);
std::vector<SourceEntry> parse_deb822_sources(std::string_view text, std::string_view architecture);
/// The entries have a URI only.
std::vector<SourceEntry> parse_mirror_list(std::string_view text);

} // namespace spxsign::apt
