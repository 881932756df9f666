// Walks a tar archive to its very end.
#pragma once

#include "repo/file/input.hpp"

namespace spxsign {

struct TarEntry {
  std::string_view name;
  /// Not a link of either sort, a folder or a device.
  bool is_plain_file = false;
  /// May be left unread.
  Source contents;
};

/// Reads all of an uncompressed archive. Throws Reason::damaged unless it is whole, end marker included.
void read_tar(const Source& input, const std::function<void(const TarEntry&)>& visit = {});

} // namespace spxsign
