#include "repo/signing/service/caller.hpp"

#include "core/base/encoding.hpp"
#include "core/base/text.hpp"
#include "core/crypto/hash/sha2.hpp"
#include "repo/os/file/input.hpp"

#include <cstdlib>

#include <unistd.h>

namespace spxsign {
namespace {

/// From lines such as "publickey ssh-ed25519 AAAA...", the fingerprints as `ssh-keygen -l` prints them.
std::string ssh_keys_in(const std::string& path) {
  const Buffer bytes = InputFile::regular(path).read_all(mib, "sshd's record of a login");
  std::string keys;
  for (const std::string_view line : split(as_text(bytes), "\n")) {
    const std::vector<std::string_view> words = split(line);
    if (const std::optional<Buffer> key = words.size() > 2 ? from_base64(words[2]) : std::nullopt) {
      keys += concat(" key=SHA256:", trim(to_base64(Sha256::of(*key).bytes), "="));
    }
  }
  return keys;
}

} // namespace

std::optional<ucred> socket_peer(int descriptor) {
  ucred peer{};
  socklen_t size = sizeof peer;
  // Sockets of other families answer too, with no user.
  const bool known = ::getsockopt(descriptor, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
                     peer.uid != static_cast<uid_t>(-1);
  return known ? std::optional(peer) : std::nullopt;
}

std::string describe_peer(const ucred& peer) { return concat("uid=", peer.uid, " pid=", peer.pid); }

std::string describe_stdio_caller() {
  const char* const connection = std::getenv("SSH_CONNECTION");
  const std::vector<std::string_view> ends = split(connection != nullptr ? connection : "");
  if (ends.size() < 2) {
    return describe_peer(socket_peer(STDIN_FILENO).value_or(ucred{::getppid(), ::getuid(), ::getgid()}));
  }
  const char* const login = std::getenv("SSH_USER_AUTH");
  return concat("uid=", ::getuid(), " from=", ends[0], ':', ends[1],
                login != nullptr ? ssh_keys_in(login) : "");
}

} // namespace spxsign
