#include "repo/archive/tar.hpp"

#include "repo/archive/reader.hpp"

#include <archive.h>
#include <archive_entry.h>

namespace spxsign {

void read_tar(const Source& input, const std::function<void(const TarEntry&)>& visit) {
  constexpr std::uint64_t tar_block = 512;
  std::uint64_t total = 0;
  const Source counted = [&](MutableBytes out) {
    const std::size_t count = input(out);
    total += count;
    return count;
  };
  ArchiveReader reader(counted, {archive_read_support_format_tar});
  while (archive_entry* const entry = reader.next_entry()) {
    if (visit) {
      const char* const name = archive_entry_pathname(entry);
      visit({.name = name != nullptr ? name : "",
             .is_plain_file =
                 archive_entry_filetype(entry) == AE_IFREG && archive_entry_hardlink(entry) == nullptr,
             .contents = [&](MutableBytes out) { return reader.read(out); }});
    }
  }
  // libarchive takes an archive that was cut between two members for a whole one.
  drain(counted);
  if (total < reader.position() + tar_block) {
    throw damaged_archive("is not a whole archive: its end marker is missing");
  }
}

} // namespace spxsign
