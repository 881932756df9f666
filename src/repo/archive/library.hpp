// libarchive, loaded when it is first needed. With libxml2 and ICU, which it brings along, it would take a
// third of the time of a `verify` that never opens an archive.
#pragma once

#include <archive.h>

namespace spxsign {

/// Throws if the library or the function is missing.
void* libarchive_symbol(const char* name);

} // namespace spxsign

/// That function of libarchive, with its declared type.
#if SPXSIGN_STATIC
#define LIBARCHIVE(function) (&(function))
#else
#define LIBARCHIVE(function) reinterpret_cast<decltype(&(function))>(spxsign::libarchive_symbol(#function))
#endif
