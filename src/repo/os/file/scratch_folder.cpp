#include "repo/os/file/scratch_folder.hpp"

#include "repo/os/file/descriptor.hpp"
#include "repo/os/file/output.hpp"

#include <cstdlib>

#include <unistd.h>

namespace spxsign {

ScratchFolder::ScratchFolder() {
  const char* const parent = std::getenv("TMPDIR");
  path_ = join_path(real_path(parent != nullptr && *parent != '\0' ? parent : "/tmp"), "spxsign-XXXXXX");
  if (::mkdtemp(path_.data()) == nullptr) {
    throw system_failure(Reason::unwritable, "make the folder", path_);
  }
}

ScratchFolder::~ScratchFolder() {
  for (const std::string& file : files_) {
    ::unlink(file.c_str());
  }
  ::rmdir(path_.c_str());
}

std::string ScratchFolder::reserve(std::string_view name) {
  return files_.emplace_back(join_path(path_, name));
}

std::string ScratchFolder::add(std::string_view name, ByteView bytes) {
  std::string path = reserve(name);
  write_file(path, bytes);
  return path;
}

} // namespace spxsign
