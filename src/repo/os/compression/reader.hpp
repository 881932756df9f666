// A libarchive read handle that draws from a Source and fails with our errors.
#pragma once

#include "repo/os/file/input.hpp"

#include <exception>
#include <initializer_list>
#include <memory>

struct archive;
struct archive_entry;

namespace spxsign {

/// Reason::damaged, with the next step that suits any broken archive.
Error damaged_archive(std::string cause);
/// Reason::limit, for a compressed stream that asks for too much memory.
Error too_greedy(std::string_view what, std::size_t limit);

class ArchiveReader {
public:
  /// One of libarchive's archive_read_support_* functions, or another step before opening.
  using Support = int (*)(archive*);

  /// Only what is named is enabled. libarchive's wider choices would run outside programs.
  ArchiveReader(Source input, std::initializer_list<Support> supports);
  ArchiveReader(const ArchiveReader&) = delete;
  ArchiveReader& operator=(const ArchiveReader&) = delete;
  ~ArchiveReader();

  /// Null at the end.
  archive_entry* next_entry();
  /// The current entry's data.
  std::size_t read(MutableBytes out);
  /// How far into the input the current entry, or the end marker, starts.
  [[nodiscard]] std::uint64_t position() const;

private:
  [[noreturn]] void fail() const;

  Source input_;
  std::exception_ptr input_failure_;
  std::array<std::uint8_t, 32 * kib> chunk_;
  std::unique_ptr<archive, int (*)(archive*)> handle_;
};

} // namespace spxsign
