#include "repo/os/compression/library.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <dlfcn.h>

namespace spxsign {

#if !SPXSIGN_STATIC
SharedLibrary::SharedLibrary(const char* file, const char* package)
    : package_(package), handle_(found(::dlopen(file, RTLD_LAZY | RTLD_LOCAL))) {}

void* SharedLibrary::symbol(const char* name) const { return found(::dlsym(handle_, name)); }

void* SharedLibrary::found(void* address) const {
  if (address == nullptr) {
    const char* const detail = ::dlerror();
    throw Error(Reason::unsupported, concat("cannot load a library: ", detail != nullptr ? detail : package_),
                concat("install Debian's ", package_, ", or raise the memory limit"));
  }
  return address;
}

const SharedLibrary& libarchive() {
  static_assert(ARCHIVE_VERSION_NUMBER / 1'000'000 == 3, "the file name below is that of version 3");
  static const SharedLibrary library("libarchive.so.13", "libarchive13");
  return library;
}

const SharedLibrary& liblzma() {
  static const SharedLibrary library("liblzma.so.5", "liblzma5");
  return library;
}
#endif

} // namespace spxsign
