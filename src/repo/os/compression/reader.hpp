// A libarchive read handle that draws from a Source and fails with our errors.
#pragma once

#include "repo/os/compression/errors.hpp"
#include "repo/os/file/input.hpp"

#include <exception>
#include <memory>

struct archive;
struct archive_entry;

namespace spxsign {

class ArchiveReader {
public:
  /// One of libarchive's archive_read_support_format_* functions.
  using Support = int (*)(archive*);

  /// `input` must be decompressed already. libarchive's own filters are left off, since they would unpack one
  /// layer of compression inside another with no bound on memory.
  ArchiveReader(Source input, Support format);
  ArchiveReader(const ArchiveReader&) = delete;
  ArchiveReader& operator=(const ArchiveReader&) = delete;
  ~ArchiveReader();

  /// Null at the end.
  archive_entry* next_entry();

private:
  [[noreturn]] void fail() const;

  Source input_;
  std::exception_ptr input_failure_;
  std::array<std::uint8_t, 32 * kib> chunk_;
  std::unique_ptr<archive, int (*)(archive*)> handle_;
};

} // namespace spxsign
