// What is said of an archive or a compressed stream that cannot be read.
#pragma once

#include "core/base/error.hpp"

namespace spxsign {

/// Reason::damaged, with the next step that suits any broken archive.
inline Error damaged_archive(std::string cause) {
  return {Reason::damaged, std::move(cause), "build or download it again"};
}

/// Reason::limit, for a compressed stream that asks for too much memory.
inline Error too_greedy(std::string_view what, std::size_t limit) {
  return {Reason::limit, over_limit(what, limit).cause(),
          "compress it again with a usual setting, such as -9"};
}

} // namespace spxsign
