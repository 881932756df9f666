#include "repo/os/compression/reader.hpp"

#include "core/base/text.hpp"
#include "repo/os/compression/library.hpp"

#include <cerrno>
#include <new>

namespace spxsign {

Error damaged_archive(std::string cause) {
  return {Reason::damaged, std::move(cause), "build or download it again"};
}

Error too_greedy(std::string_view what, std::size_t limit) {
  return {Reason::limit, over_limit(what, limit).cause(),
          "compress it again with a usual setting, such as -9"};
}

ArchiveReader::ArchiveReader(Source input, std::initializer_list<Support> supports)
    : input_(std::move(input)), handle_(LIBARCHIVE(archive_read_new)(), LIBARCHIVE(archive_read_free)) {
  if (!handle_) {
    throw std::bad_alloc();
  }
  for (const Support support : supports) {
    // A warning here means that libarchive would fall back to an outside program.
    if (support(handle_.get()) != ARCHIVE_OK) {
      throw Error(Reason::unsupported, "uses a compression that this libarchive was built without",
                  "install Debian's libarchive, or compress it with gzip");
    }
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
  // A filter that fails on its first bytes looks like an empty input, but for its message.
  if (LIBARCHIVE(archive_read_open)(handle_.get(), this, nullptr, refill, nullptr) != ARCHIVE_OK ||
      input_failure_ || LIBARCHIVE(archive_error_string)(handle_.get()) != nullptr) {
    fail();
  }
}

ArchiveReader::~ArchiveReader() = default;

archive_entry* ArchiveReader::next_entry() {
  archive_entry* entry = nullptr;
  const int result = LIBARCHIVE(archive_read_next_header)(handle_.get(), &entry);
  // Warnings are about names that the locale cannot show, and names are only bytes to us.
  if (input_failure_ || (result != ARCHIVE_OK && result != ARCHIVE_WARN && result != ARCHIVE_EOF)) {
    fail();
  }
  return result == ARCHIVE_EOF ? nullptr : entry;
}

std::size_t ArchiveReader::read(MutableBytes out) {
  const la_ssize_t count = LIBARCHIVE(archive_read_data)(handle_.get(), out.data(), out.size());
  if (count < 0 || input_failure_) {
    fail();
  }
  return static_cast<std::size_t>(count);
}

std::uint64_t ArchiveReader::position() const {
  return static_cast<std::uint64_t>(LIBARCHIVE(archive_read_header_position)(handle_.get()));
}

void ArchiveReader::fail() const {
  if (input_failure_) {
    std::rethrow_exception(input_failure_);
  }
  if (LIBARCHIVE(archive_errno)(handle_.get()) == ENOMEM) {
    throw std::bad_alloc();
  }
  const char* const message = LIBARCHIVE(archive_error_string)(handle_.get());
  const std::string_view detail = message != nullptr ? message : "it ends too soon";
  // libzstd keeps this limit by itself, and libarchive passes on nothing but its words.
  if (detail.find("requires too much memory") != std::string_view::npos) {
    throw too_greedy("a zstd window", 128 * mib);
  }
  throw damaged_archive(concat("is not a whole archive: ", detail));
}

} // namespace spxsign
