// The two ends of a Unix socket.
#pragma once

#include "repo/os/file/descriptor.hpp"
#include "repo/signing/service/connection.hpp"

namespace spxsign {

Descriptor connect_to_socket(const std::string& path, Patience patience);

class ListeningSocket {
public:
  /// Makes a socket that only this user can reach, in place of one that nobody listens on any more. It is
  /// removed at the end.
  explicit ListeningSocket(std::string path);
  /// The socket that systemd passed to this process, as sd_listen_fds(3) describes. It stays at the end.
  ListeningSocket();
  ListeningSocket(const ListeningSocket&) = delete;
  ListeningSocket& operator=(const ListeningSocket&) = delete;
  ~ListeningSocket();

  static bool was_passed();

  [[nodiscard]] int get() const { return descriptor_.get(); }
  [[nodiscard]] const std::string& path() const { return path_; }

private:
  std::string path_;
  Descriptor descriptor_;
  bool made_ = false;
};

} // namespace spxsign
