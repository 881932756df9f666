#include "repo/debian/tar.hpp"

#include "repo/debian/tar_header.hpp"
#include "repo/os/compression/reader.hpp"

#include <algorithm>

#include <archive.h>

namespace spxsign {

void read_tar(const Source& input) {
  const Peeked peeked = peek(input, tar_block_size);
  if (peeked.start.size() < tar_block_size) {
    throw damaged_archive("is not a whole archive: it ends too soon");
  }
  // GNU tar needs no end marker, nor all of one. libarchive does without it too, but not with part of a
  // block.
  const Source whole_blocks = [&](MutableBytes out) {
    const ByteView bytes = out.first(read_fully(peeked.whole, out));
    const ByteView part = bytes.last(bytes.size() % tar_block_size);
    return bytes.size() - (std::ranges::count(part, 0) == std::ssize(part) ? part.size() : 0);
  };
  // The format is named, because libarchive's test for it is stricter than its reader and than GNU tar.
  ArchiveReader reader(whole_blocks,
                       [](archive* handle) { return archive_read_set_format(handle, ARCHIVE_FORMAT_TAR); });
  while (reader.next_entry() != nullptr) {
  }
  drain(peeked.whole); // The compressor's checksum comes last.
}

} // namespace spxsign
