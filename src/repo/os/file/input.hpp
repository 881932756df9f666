// Reading files and standard input: streamed, or whole under a limit.
#pragma once

#include "core/base/secret.hpp"
#include "repo/os/file/descriptor.hpp"

#include <functional>
#include <optional>

namespace spxsign {

/// A function that reads bytes into the start of its argument and returns how many. It returns 0 only at the
/// end.
using Source = std::function<std::size_t(MutableBytes)>;
using Sink = std::function<void(ByteView)>;

/// The bytes must outlive the result.
Source source_of(ByteView bytes);

/// Reads until `out` is full or the source ends, and says how much that was.
std::size_t read_fully(const Source& source, MutableBytes out);

/// Passes all that is left to `sink`, if there is one, and says how much that was.
std::uint64_t drain(const Source& source, const Sink& sink = {});

struct Peeked {
  Buffer start;
  /// All of the input, its start included.
  Source whole;
};
Peeked peek(Source source, std::size_t size);

/// Reason::changed.
Error changed_while_read(std::string_view path);

/// A regular file's identity, size and time of last change. If any of them differs later, the file has
/// changed.
struct FileStamp {
  std::uint64_t device = 0;
  std::uint64_t inode = 0;
  std::int64_t size = 0;
  std::int64_t modified_seconds = 0;
  std::int64_t modified_nanoseconds = 0;

  bool operator==(const FileStamp&) const = default;
};

/// Throws Reason::changed if the file was written to, replaced or removed since it had that stamp.
void require_unchanged(const std::string& path, const FileStamp& stamp);

class InputFile {
public:
  /// For a path that the user gave, which may be a pipe. "-" is standard input, which only one object of a
  /// process may read.
  explicit InputFile(std::string path);
  /// For a path that we worked out or found by ourselves. Refuses pipes and devices, which could block or
  /// never end.
  static InputFile regular(std::string path);

  [[nodiscard]] const std::string& path() const { return path_; }
  /// Known for regular files only.
  [[nodiscard]] std::optional<std::uint64_t> size() const { return size_; }
  [[nodiscard]] std::optional<FileStamp> stamp() const { return stamp_; }

  /// The source must not be used after this object has ended.
  [[nodiscard]] Source source() const;
  /// Regular files only.
  void rewind() const;
  /// Throws if a regular file was written to since it was opened.
  void require_unchanged() const;

  /// All of it. `what` names the limit in the error: "a signature file".
  [[nodiscard]] Buffer read_all(std::size_t limit, std::string_view what) const;
  [[nodiscard]] SecretBuffer read_secret(std::size_t limit, std::string_view what) const;

private:
  InputFile(std::string path, int flags);

  std::string path_;
  Descriptor descriptor_;
  std::optional<std::uint64_t> size_;
  std::int64_t start_ = 0;
  std::optional<FileStamp> stamp_;
};

inline Buffer read_file(const std::string& path, std::size_t limit, std::string_view what) {
  return InputFile(path).read_all(limit, what);
}

} // namespace spxsign
