#include "repo/os/compression/compress.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <map>
#include <memory>

#include <archive.h>
#include <archive_entry.h>

namespace spxsign {

Buffer compressed(ByteView contents, std::string_view suffix) {
  const std::map<std::string_view, int (*)(archive*)> filters{
      {".gz", archive_write_add_filter_gzip},  {".bz2", archive_write_add_filter_bzip2},
      {".xz", archive_write_add_filter_xz},    {".lzma", archive_write_add_filter_lzma},
      {".zst", archive_write_add_filter_zstd}, {".lz4", archive_write_add_filter_lz4}};
  // This is room enough: no format makes its input that much larger.
  Buffer output(2 * contents.size() + 4 * kib);
  std::size_t used = 0;
  const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_write_free);
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                       archive_entry_free);
  const auto require = [&](bool success) {
    if (!success) {
      throw Error(Reason::unsupported, concat("libarchive cannot write the format ", suffix),
                  "keep the file uncompressed");
    }
  };
  require(writer && entry);
  archive_entry_set_filetype(entry.get(), AE_IFREG);
  require(filters.at(suffix)(writer.get()) == ARCHIVE_OK);
  require(archive_write_set_format_raw(writer.get()) == ARCHIVE_OK);
  require(archive_write_open_memory(writer.get(), output.data(), output.size(), &used) == ARCHIVE_OK);
  require(archive_write_header(writer.get(), entry.get()) == ARCHIVE_OK);
  require(archive_write_data(writer.get(), contents.data(), contents.size()) == std::ssize(contents));
  require(archive_write_close(writer.get()) == ARCHIVE_OK);
  output.resize(used);
  return output;
}

} // namespace spxsign
