#include "repo/signing/ceremony/surroundings.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "repo/os/file/descriptor.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/path.hpp"

#include <algorithm>
#include <memory>

#include <ifaddrs.h>
#include <linux/magic.h>
#include <net/if.h>
#include <sys/vfs.h>
#include <unistd.h>

namespace spxsign {
namespace {

std::optional<std::string> network_exposure() {
  ifaddrs* first = nullptr;
  if (::getifaddrs(&first) != 0) {
    return "could not tell whether a network interface is up";
  }
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, ::freeifaddrs);
  std::vector<std::string> names;
  for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
    if ((entry->ifa_flags & (IFF_UP | IFF_LOOPBACK)) == IFF_UP &&
        std::ranges::count(names, entry->ifa_name) == 0) {
      names.emplace_back(entry->ifa_name);
    }
  }
  return names.empty() ? std::nullopt
                       : std::optional(concat("this computer is not offline: a network interface is up (",
                                              join(names, ", "), "); 'ip link set NAME down' turns one off"));
}

std::optional<std::string> swap_exposure() {
  Buffer table;
  if (const std::optional<Error> failure =
          attempt([&] { table = read_file("/proc/swaps", mib, "the list of swap areas"); })) {
    return "could not tell whether swap is on: " + failure->message();
  }
  const bool has_row_below_heading = split(as_text(table), "\n").size() > 1;
  return has_row_below_heading
             ? std::optional("swap is on, so secrets could reach a disk; 'swapoff -a' turns it off")
             : std::nullopt;
}

} // namespace

std::vector<std::string> find_exposures() {
  std::vector<std::string> exposures;
  for (const std::optional<std::string>& exposure : {network_exposure(), swap_exposure()}) {
    if (exposure) {
      exposures.push_back(*exposure);
    }
  }
  return exposures;
}

bool is_in_memory(const std::string& folder) {
  struct statfs system{};
  const std::uint32_t type =
      ::statfs(folder.c_str(), &system) == 0 ? static_cast<std::uint32_t>(system.f_type) : 0;
  return type == TMPFS_MAGIC || type == RAMFS_MAGIC;
}

Sha256Digest digest_of_file(const std::string& path) {
  const InputFile file = InputFile::regular(path);
  const Source source = file.source();
  Sha256 hash;
  SecretBuffer piece(64 * kib); // It may be a share.
  while (const std::size_t size = source(piece.span())) {
    hash.update(piece.view().first(size));
  }
  return hash.finish();
}

std::optional<Sha256Digest> program_digest() {
  std::optional<Sha256Digest> digest;
  failure_among({Reason::unreadable}, [&] { digest = digest_of_file("/proc/self/exe"); });
  return digest;
}

} // namespace spxsign
