// Atomic, durable writes: whatever happens, a path holds its old contents or its new ones, whole.
#pragma once

#include "core/base/bytes.hpp"
#include "core/base/error.hpp"
#include "repo/os/file/path.hpp"

#include <functional>
#include <optional>

namespace spxsign {

struct WriteMode {
  Access access = Access::usual;
  /// If false, a file that exists is an error (Reason::exists) and stays as it is.
  bool replace = true;
};

/// "-", pipes and devices are written straight. A link is replaced, not followed.
void write_file(const std::string& path, ByteView bytes, WriteMode mode = {});

/// Throws Reason::exists, so that a command can refuse before it starts on slow work.
void require_absent(const std::string& path);

inline constexpr std::string_view signature_type = "spxsign-signature";

/// Given a file's type, which is empty if it is none of ours, and its size.
using OutputTest = std::function<bool(std::string_view format, std::uint64_t size)>;

/// Throws a usage error if `output` is one of the command's inputs, is a file of ours other than a signature,
/// or is not empty and fails the test. A slip such as `-o *.deb` must not cost a file.
void require_other_file(const std::string& output, std::initializer_list<std::string> inputs,
                        const OutputTest& is_earlier_output = {});

struct NewFile {
  std::string path;
  ByteView bytes;
  Access access = Access::usual;
};

/// Makes files that belong together, in order, replacing none. After a failure none of them is left.
void create_files(const std::vector<NewFile>& files);

/// Replaces many files, each atomically, and syncs for all of them at once. `contents(i)` is called on any of
/// `threads` threads and may throw. The result has the error, if any, for each path.
std::vector<std::optional<Error>> write_files(const std::vector<std::string>& paths, unsigned threads,
                                              const std::function<Buffer(std::size_t)>& contents);

} // namespace spxsign
