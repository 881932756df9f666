// A temporary folder that only this user can enter, for copies that nobody else may change.
#pragma once

#include "core/base/bytes.hpp"

#include <string>
#include <vector>

namespace spxsign {

class ScratchFolder {
public:
  /// In TMPDIR, or else in /tmp.
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::string& path() const { return path_; }

  /// The path of a file that someone else will write, and that is to go with the folder.
  std::string reserve(std::string_view name);
  /// Writes such a file, and returns its path.
  std::string add(std::string_view name, ByteView bytes);

private:
  std::string path_;
  std::vector<std::string> files_;
};

} // namespace spxsign
