#include "repo/archive/library.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <dlfcn.h>

namespace spxsign {

#if !SPXSIGN_STATIC
void* libarchive_symbol(const char* name) {
  static_assert(ARCHIVE_VERSION_NUMBER / 1'000'000 == 3, "the file name below is that of version 3");
  const auto found = [](void* address) {
    const char* const detail = address == nullptr ? ::dlerror() : nullptr;
    return address != nullptr
               ? address
               : throw Error(Reason::unsupported,
                             concat("cannot load libarchive: ", detail != nullptr ? detail : ""),
                             "install Debian's libarchive13, or raise the memory limit");
  };
  static void* const library = found(::dlopen("libarchive.so.13", RTLD_LAZY | RTLD_LOCAL));
  return found(::dlsym(library, name));
}
#endif

} // namespace spxsign
