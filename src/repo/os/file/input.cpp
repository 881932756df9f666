#include "repo/os/file/input.hpp"

#include "core/base/text.hpp"
#include "repo/os/file/path.hpp"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <memory>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace spxsign {
namespace {

/// Large enough to need few system calls, and small enough to be still in the second-level cache when it is
/// hashed.
constexpr std::size_t read_size = 64 * kib;

struct stat status_of(const Descriptor& descriptor, const std::string& path) {
  struct stat status{};
  if (!descriptor || ::fstat(descriptor.get(), &status) != 0) {
    throw system_failure(Reason::unreadable, "open", path);
  }
  return status;
}

FileStamp stamp_of(const struct stat& status) {
  return {status.st_dev, status.st_ino, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
}

/// Standard input can be opened only once. A second reader would find it empty, and take that for its
/// contents.
int claim_standard_input() {
  static std::atomic<bool> claimed = false;
  if (claimed.exchange(true)) {
    throw Error(Reason::usage, "standard input is named twice, but can be read only once",
                "give one of the two as a file");
  }
  return ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
}

} // namespace

Source source_of(ByteView bytes) {
  return [rest = std::make_shared<ByteView>(bytes)](MutableBytes out) {
    const std::size_t count = std::min(out.size(), rest->size());
    std::ranges::copy(rest->first(count), out.begin());
    *rest = rest->subspan(count);
    return count;
  };
}

std::size_t read_fully(const Source& source, MutableBytes out) {
  std::size_t filled = 0;
  while (filled < out.size()) {
    const std::size_t count = source(out.subspan(filled));
    if (count == 0) {
      break;
    }
    filled += count;
  }
  return filled;
}

std::uint64_t drain(const Source& source, const Sink& sink) {
  std::array<std::uint8_t, read_size> chunk;
  std::uint64_t total = 0;
  while (const std::size_t count = source(chunk)) {
    if (sink) {
      sink(ByteView(chunk).first(count));
    }
    total += count;
  }
  return total;
}

Peeked peek(Source source, std::size_t size) {
  const auto start = std::make_shared<Buffer>(size);
  start->resize(read_fully(source, *start));
  // A terminal would wait again if it were asked for more after its end.
  const bool ended = start->size() < size;
  return {*start, [start, ended, again = source_of(*start), source = std::move(source)](MutableBytes out) {
            const std::size_t count = again(out);
            return count > 0 || ended ? count : source(out);
          }};
}

Error changed_while_read(std::string_view path) {
  return Error(Reason::changed, "changed while it was being read",
               "wait until it is complete, then try again")
      .about(path);
}

void require_unchanged(const std::string& path, const FileStamp& stamp) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0 || stamp != stamp_of(status)) {
    throw Error(Reason::changed, "changed after it was read", "wait until it is complete, then try again")
        .about(path);
  }
}

InputFile::InputFile(std::string path) : InputFile(std::move(path), 0) {}

InputFile::InputFile(std::string path, int flags)
    : path_(std::move(path)),
      descriptor_(path_ == standard_stream ? claim_standard_input()
                                           : ::open(path_.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY | flags)) {
  const struct stat status = status_of(descriptor_, path_);
  if (S_ISDIR(status.st_mode)) {
    errno = EISDIR;
    throw system_failure(Reason::unreadable, "read", path_);
  }
  if (S_ISREG(status.st_mode)) {
    start_ = path_ == standard_stream ? ::lseek(descriptor_.get(), 0, SEEK_CUR) : 0;
    size_ = status.st_size;
    stamp_ = stamp_of(status);
  }
}

InputFile InputFile::regular(std::string path) {
  InputFile file(path == standard_stream ? "./-" : std::move(path), O_NONBLOCK);
  if (!file.size_) {
    throw not_a_regular_file(Reason::unreadable, file.path_);
  }
  return file;
}

Source InputFile::source() const {
  return [this](MutableBytes out) { return read_some(descriptor_.get(), out, path_); };
}

void InputFile::rewind() const {
  if (::lseek(descriptor_.get(), start_, SEEK_SET) < 0) {
    throw system_failure(Reason::unreadable, "read again", path_);
  }
}

void InputFile::require_unchanged() const {
  if (stamp_ && stamp_ != stamp_of(status_of(descriptor_, path_))) {
    throw changed_while_read(path_);
  }
}

Buffer InputFile::read_all(std::size_t limit, std::string_view what) const {
  if (size_ > limit) {
    throw over_limit(what, limit).about(path_);
  }
  Buffer bytes(static_cast<std::size_t>(size_.value_or(0)));
  bytes.resize(read_fully(source(), bytes));
  // A stream has no size, and a file may have grown.
  drain(source(), [&](ByteView chunk) {
    if (chunk.size() > limit - bytes.size()) {
      throw over_limit(what, limit).about(path_);
    }
    append(bytes, chunk);
  });
  return bytes;
}

SecretBuffer InputFile::read_secret(std::size_t limit, std::string_view what) const {
  // Asking for one byte more than expected shows whether the file ends there.
  const bool sized = size_ > 0U && size_ < limit;
  SecretBuffer bytes((sized ? static_cast<std::size_t>(*size_) : limit) + 1);
  const std::size_t count = read_fully(source(), bytes.span());
  if (count == bytes.size()) {
    require_unchanged();
    throw over_limit(what, limit).about(path_);
  }
  bytes.truncate(count);
  return bytes;
}

} // namespace spxsign
