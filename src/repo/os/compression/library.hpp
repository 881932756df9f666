// libarchive and liblzma, loaded when they are first needed. With libxml2 and ICU, which libarchive brings
// along, they would take a third of the time of a `verify` that never opens an archive.
#pragma once

#include <archive.h>

namespace spxsign {

/// Stays loaded until the process ends. A missing library or function is an error that names `package`.
class SharedLibrary {
public:
  SharedLibrary(const char* file, const char* package);
  [[nodiscard]] void* symbol(const char* name) const;

private:
  void* found(void* address) const;

  const char* package_;
  void* handle_;
};

const SharedLibrary& libarchive();
const SharedLibrary& liblzma();

} // namespace spxsign

/// That function of a library, with its declared type.
#if SPXSIGN_STATIC
#define LIBARCHIVE(function) (&(function))
#define LIBLZMA(function) (&(function))
#else
#define LIBARCHIVE(function) reinterpret_cast<decltype(&(function))>(spxsign::libarchive().symbol(#function))
#define LIBLZMA(function) reinterpret_cast<decltype(&(function))>(spxsign::liblzma().symbol(#function))
#endif
