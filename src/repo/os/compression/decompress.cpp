#include "repo/os/compression/decompress.hpp"

namespace spxsign {

Source decompressed(Source input) {
  auto [start, whole] = peek(std::move(input), compression_magic_size);
  const std::string_view found = compression_suffix(start);
  for (const auto& [suffix, unpack] : {std::pair{".gz", &gunzip},
                                       {".bz2", &bunzip2},
                                       {".xz", &unxz},
                                       {".lzma", &unlzma},
                                       {".zst", &unzstd},
                                       {".lz4", &unlz4}}) {
    if (found == suffix) {
      return unpack(std::move(whole));
    }
  }
  return std::move(whole);
}

} // namespace spxsign
