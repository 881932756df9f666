// Packages and Sources files, and checking a file against what an index or a Release says of it.
#pragma once

#include "core/format/deb822/stanza.hpp"
#include "core/format/release/release.hpp"
#include "repo/os/file/input.hpp"

namespace spxsign {

/// Without the suffix of a compressor that apt knows.
std::string_view uncompressed_name(std::string_view name);

enum class IndexType { packages, sources, other };

IndexType index_type(std::string_view path);

/// The package that a stanza of a Packages file describes. It never throws: what apt could not download has
/// no path or no digest.
Listing listed_package(const Stanza& stanza);
/// The files of a stanza of a Sources file.
std::vector<Listing> listed_sources(const Stanza& stanza);

/// Compares a stream with a listing.
class ListedCheck {
public:
  explicit ListedCheck(const Listing& listed) : listed_(listed), digester_(listed.sha512.has_value()) {}

  /// Throws as soon as there is too much, which also stops a decompression bomb.
  void update(ByteView bytes);
  /// Throws Reason::altered unless all fitted. A listing without a strong digest fits nothing.
  void finish();

private:
  const Listing& listed_;
  std::uint64_t size_ = 0;
  Digester digester_;
};

void check_listed(const InputFile& file, const Listing& listed);

/// Hands over the stanzas of an index, compressed or not. If `contents` is given, it must describe what was
/// read, and nothing is to be believed before this returns.
void read_index(const InputFile& file, const Listing* contents,
                const std::function<void(const Stanza&)>& visit);

} // namespace spxsign
