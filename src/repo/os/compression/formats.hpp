// The compressed formats that apt and dpkg read. Each has a file of its own, so that a program links the
// libraries of just those that it names.
#pragma once

#include "repo/os/file/input.hpp"

namespace spxsign {

inline constexpr std::string_view gzip_magic = "\x1f\x8b";

/// How much of a stream's start shows its compression.
inline constexpr std::size_t compression_magic_size = 10;

/// ".gz", ".bz2", ".xz", ".lzma", ".zst" or ".lz4"; empty if it is none of them.
std::string_view compression_suffix(ByteView start);

// Each gives the contents of its input. Reading to the end checks the stream's checksums. Memory is bounded.
// The output is not, so count it where that matters.
Source gunzip(Source input);
Source bunzip2(Source input);
Source unxz(Source input);
Source unlzma(Source input);
Source unzstd(Source input);
Source unlz4(Source input);

/// As apt and dpkg read gzip, with zlib's gzread. That ignores junk after the last stream, and hands on
/// unchanged an input that is not gzip at all.
Source gunzip_as_zlib(Source input);

} // namespace spxsign
