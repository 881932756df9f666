#include "repo/os/file/output.hpp"

#include "repo/os/file/signal_pause.hpp"
#include "repo/os/file/staged_file.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace spxsign {
namespace {

/// A pipe, a device, or the name of an open descriptor. The last is a link that must not be replaced, even if
/// it leads to a regular file.
bool is_stream(const std::string& path) {
  return path == standard_stream || path == "/dev/stdout" || path == "/dev/stderr" ||
         path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/") ||
         file_type(path) == FileType::other;
}

void write_stream(const std::string& path, ByteView bytes) {
  if (path == standard_stream || path == "/dev/stdout") {
    write_all(STDOUT_FILENO, bytes, "standard output");
    return;
  }
  const Descriptor stream(::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY));
  if (!stream) {
    throw system_failure(Reason::unwritable, "open", path);
  }
  write_all(stream.get(), bytes, path);
}

} // namespace

void write_file(const std::string& path, ByteView bytes, WriteMode mode) {
  if (mode.may_stream && is_stream(path)) {
    write_stream(path, bytes);
    return;
  }
  const SignalPause pause;
  StagedFile staged(path, mode, Staging::alone);
  staged.fill(bytes);
  staged.publish();
  sync_directory(directory_of(path));
}

void require_absent(const std::string& path, WriteMode mode) {
  if (!(mode.may_stream && is_stream(path)) && exists(path)) {
    throw already_exists(path);
  }
}

void create_files(const std::vector<NewFile>& files) {
  const SignalPause pause;
  std::vector<std::optional<StagedFile>> staged(files.size());
  for (std::size_t i = 0; i < files.size(); ++i) {
    staged[i].emplace(files[i].path, WriteMode{files[i].access, false}, Staging::alone).fill(files[i].bytes);
  }
  std::size_t published = 0;
  try {
    for (; published < files.size(); ++published) {
      staged[published]->publish();
    }
    for (const NewFile& file : files) {
      sync_directory(directory_of(file.path));
    }
  } catch (...) {
    while (published > 0) {
      ::unlink(files[--published].path.c_str());
    }
    throw;
  }
}

} // namespace spxsign
