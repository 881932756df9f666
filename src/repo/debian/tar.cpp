#include "repo/debian/tar.hpp"

#include "repo/os/compression/reader.hpp"

#include <archive.h>

namespace spxsign {

void read_tar(const Source& input) {
  constexpr std::uint64_t tar_block = 512;
  std::uint64_t total = 0;
  const Source counted = [&](MutableBytes out) {
    const std::size_t count = input(out);
    total += count;
    return count;
  };
  ArchiveReader reader(counted, archive_read_support_format_tar);
  while (reader.next_entry() != nullptr) {
  }
  // libarchive takes an archive that was cut between two members for a whole one.
  drain(counted);
  if (total < reader.position() + tar_block) {
    throw damaged_archive("is not a whole archive: its end marker is missing");
  }
}

} // namespace spxsign
