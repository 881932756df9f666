// xz by way of liblzma, because libarchive's filter gives a stream all the memory that it asks for.
#pragma once

#include "repo/os/file/input.hpp"

namespace spxsign {

/// Four times that of `xz -9`.
inline constexpr std::size_t xz_dictionary_limit = 256 * mib;

/// The contents of one xz stream, or of several that are joined.
Source unxz(Source input);

} // namespace spxsign
