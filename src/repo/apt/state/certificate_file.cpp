#include "repo/apt/state/certificate_file.hpp"

#include "core/base/text.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/output.hpp"
#include "repo/store/store.hpp"

#include <filesystem>

namespace spxsign::apt {

std::optional<std::string> certificate_file(const Config& config, const TrustEntry& entry) {
  if (!entry.keyring || entry.keyring->current.openpgp.empty()) {
    return std::nullopt;
  }
  const std::filesystem::path store = std::filesystem::absolute(config.store_path()).lexically_normal();
  return store.parent_path() / "openpgp" / concat(to_hex(entry.keyring->origin).substr(0, 32), ".gpg");
}

bool renew_certificate_file(const Config& config, const TrustEntry& entry) {
  const std::optional<std::string> path = certificate_file(config, entry);
  if (!path || (exists(*path) && read_file(*path, keyring_file_limit, "an OpenPGP keyring") ==
                                     entry.keyring->current.openpgp)) {
    return false;
  }
  // apt runs a method for each mirror. The store's lock keeps a slow one from putting older certificates
  // back.
  TrustStore::modify(config.store_path(), [&](TrustStore& store) {
    const TrustEntry latest = store.find(entry.name).value_or(entry);
    if (certificate_file(config, latest) == path) {
      make_directories(directory_of(*path), Access::everyone);
      write_file(*path, latest.keyring->current.openpgp, {.access = Access::everyone});
    }
  });
  return true;
}

} // namespace spxsign::apt
