#include "repo/os/compression/reader.hpp"

#include "core/base/text.hpp"

#include <cerrno>
#include <new>

#include <archive.h>

namespace spxsign {

ArchiveReader::ArchiveReader(Source input, Support format)
    : input_(std::move(input)), handle_(archive_read_new(), archive_read_free) {
  if (!handle_) {
    throw std::bad_alloc();
  }
  if (format(handle_.get()) != ARCHIVE_OK) {
    fail();
  }
  const auto refill = [](archive*, void* self, const void** bytes) -> la_ssize_t {
    auto& reader = *static_cast<ArchiveReader*>(self);
    try {
      *bytes = reader.chunk_.data();
      return static_cast<la_ssize_t>(reader.input_(reader.chunk_));
    } catch (...) { // It must not unwind through C.
      reader.input_failure_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  };
  if (archive_read_open(handle_.get(), this, nullptr, refill, nullptr) != ARCHIVE_OK || input_failure_) {
    fail();
  }
}

ArchiveReader::~ArchiveReader() = default;

archive_entry* ArchiveReader::next_entry() {
  archive_entry* entry = nullptr;
  const int result = archive_read_next_header(handle_.get(), &entry);
  // Warnings are about names that the locale cannot show, and names are only bytes to us.
  if (input_failure_ || (result != ARCHIVE_OK && result != ARCHIVE_WARN && result != ARCHIVE_EOF)) {
    fail();
  }
  return result == ARCHIVE_EOF ? nullptr : entry;
}

void ArchiveReader::fail() const {
  if (input_failure_) {
    std::rethrow_exception(input_failure_);
  }
  if (archive_errno(handle_.get()) == ENOMEM) {
    throw std::bad_alloc();
  }
  const char* const message = archive_error_string(handle_.get());
  const std::string_view detail = message != nullptr ? message : "it ends too soon";
  throw damaged_archive(concat("is not a whole archive: ", detail));
}

} // namespace spxsign
