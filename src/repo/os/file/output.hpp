// Atomic, durable writes: whatever happens, a path holds its old contents or its new ones, whole.
#pragma once

#include "core/base/bytes.hpp"
#include "core/base/error.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/path.hpp"

namespace spxsign {

struct WriteMode {
  Access access = Access::usual;
  /// If false, a file that exists is an error (Reason::exists) and stays as it is.
  bool replace = true;
  /// If true, "-", a pipe or a device is written to directly. If false, a pipe or a device is an error, since
  /// nobody may ever read from one that just happens to have the name which we worked out.
  bool may_stream = false;
};

/// For a path that the user gave in full, as with -o.
inline constexpr WriteMode named_output{.may_stream = true};

/// A link is replaced, not followed.
void write_file(const std::string& path, ByteView bytes, WriteMode mode = {});

/// Throws Reason::exists, so that a command can refuse before it starts on slow work.
void require_absent(const std::string& path, WriteMode mode = {});

struct NewFile {
  std::string path;
  ByteView bytes;
  Access access = Access::usual;
};

/// Makes files that belong together, in order, replacing none. After a failure none of them is left.
void create_files(const std::vector<NewFile>& files);

} // namespace spxsign
