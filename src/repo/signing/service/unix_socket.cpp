#include "repo/signing/service/unix_socket.hpp"

#include "core/base/text.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdlib>

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

namespace spxsign {
namespace {

constexpr int first_passed_descriptor = 3;

/// A new socket, and the address of `path`.
class SocketAt {
public:
  explicit SocketAt(const std::string& path) : socket(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    if (path.empty() || path.size() >= sizeof address_.sun_path) {
      throw Error(Reason::usage,
                  concat("the path of a socket must have 1 to ", sizeof address_.sun_path - 1, " bytes"),
                  "give a path of that length; it may be relative");
    }
    address_.sun_family = AF_UNIX;
    std::ranges::copy(path, address_.sun_path);
  }

  [[nodiscard]] bool connect(Patience patience) const {
    const timeval limit{std::chrono::ceil<std::chrono::seconds>(patience).count(), 0};
    return ::setsockopt(socket.get(), SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit) == 0 &&
           ::connect(socket.get(), reinterpret_cast<const sockaddr*>(&address_), sizeof address_) == 0;
  }

  /// The file takes its mode from the socket, so there is no moment at which others could connect.
  [[nodiscard]] bool listen() const {
    return ::fchmod(socket.get(), 0600) == 0 &&
           ::bind(socket.get(), reinterpret_cast<const sockaddr*>(&address_), sizeof address_) == 0 &&
           ::listen(socket.get(), SOMAXCONN) == 0;
  }

  Descriptor socket;

private:
  sockaddr_un address_{};
};

void remove_dead_socket(const std::string& path) {
  struct stat status{};
  if (::lstat(path.c_str(), &status) != 0) {
    return;
  }
  if (!S_ISSOCK(status.st_mode) || SocketAt(path).connect(std::chrono::seconds(1)) || errno != ECONNREFUSED) {
    throw Error(Reason::exists, S_ISSOCK(status.st_mode) ? "is in use" : "exists, and is not a socket",
                "choose another path, or stop the program that uses this one")
        .about(path);
  }
  ::unlink(path.c_str());
}

int socket_setting(int descriptor, int name) {
  int value = 0;
  socklen_t size = sizeof value;
  ::getsockopt(descriptor, SOL_SOCKET, name, &value, &size);
  return value;
}

std::optional<std::uint64_t> number_in_variable(const char* name) {
  const char* const value = std::getenv(name);
  return parse_number(value != nullptr ? value : "");
}

} // namespace

Descriptor connect_to_socket(const std::string& path, Patience patience) {
  SocketAt end(path);
  if (!end.connect(patience)) {
    throw Error(Reason::unreadable, system_failure(Reason::unreadable, "connect", path).cause(),
                "check that 'spxsign serve' listens there, and that this user may write to the socket");
  }
  return std::move(end.socket);
}

ListeningSocket::ListeningSocket(std::string path) : path_(std::move(path)), made_(true) {
  SocketAt end(path_);
  remove_dead_socket(path_);
  if (!end.listen()) {
    throw system_failure(Reason::unwritable, "listen", path_);
  }
  descriptor_ = std::move(end.socket);
}

ListeningSocket::ListeningSocket() : descriptor_(first_passed_descriptor) {
  sockaddr_un address{};
  socklen_t size = sizeof address - 1;
  if (number_in_variable("LISTEN_FDS") != 1U || socket_setting(get(), SO_TYPE) != SOCK_STREAM ||
      socket_setting(get(), SO_ACCEPTCONN) == 0 ||
      ::getsockname(get(), reinterpret_cast<sockaddr*>(&address), &size) != 0 ||
      address.sun_family != AF_UNIX || address.sun_path[0] == '\0') {
    // Any other kind of address has no permissions to keep strangers out.
    throw Error(Reason::usage, "systemd passed something other than one listening socket with a path",
                "give the unit one ListenStream=PATH; with Accept=yes, use --stdio");
  }
  path_ = address.sun_path;
  ::fcntl(get(), F_SETFD, FD_CLOEXEC);
}

ListeningSocket::~ListeningSocket() {
  if (made_) {
    ::unlink(path_.c_str());
  }
}

bool ListeningSocket::was_passed() {
  return number_in_variable("LISTEN_PID") == static_cast<std::uint64_t>(::getpid());
}

} // namespace spxsign
