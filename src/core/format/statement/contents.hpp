// How a signer that takes nobody's word for a file gets to read it.
#pragma once

#include "core/base/bytes.hpp"

#include <functional>
#include <optional>

namespace spxsign {

struct ContentsWanted {
  /// Its place among the statements that are to be signed, from 0.
  std::size_t file = 0;
  /// If set, that file is a checksum list, and its entry with this number is wanted instead.
  std::optional<std::size_t> listed;
};

/// Is given a file's size, and a function that reads its next bytes and returns 0 at the end.
using ContentsReader =
    std::function<void(std::uint64_t size, const std::function<std::size_t(MutableBytes)>& source)>;

/// Opens the file for the reader, or throws. For one thread at a time.
using Contents = std::function<void(const ContentsWanted&, const ContentsReader&)>;

} // namespace spxsign
