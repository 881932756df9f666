// Streaming decompression, one layer deep, inside this process.
#pragma once

#include "repo/os/file/input.hpp"

namespace spxsign {

/// How much of a stream's start shows its compression.
inline constexpr std::size_t compression_magic_size = 10;

/// ".gz", ".bz2", ".xz", ".zst" or ".lz4"; empty if it is none of them.
std::string_view compression_suffix(ByteView start);

/// The contents of `input`, which its first bytes show to be gzip, bzip2, xz, zstd, lz4 or none of them.
/// Reading to the end checks the stream's checksums. Memory is bounded. The output is not, so count it where
/// that matters.
Source decompressed(Source input);

} // namespace spxsign
