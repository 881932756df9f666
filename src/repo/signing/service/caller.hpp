// Who is asking, as the kernel or sshd says. Nothing here comes from the caller itself.
#pragma once

#include <optional>
#include <string>

#include <sys/socket.h>

namespace spxsign {

/// Who connected to a Unix socket. Nothing for any other descriptor.
std::optional<ucred> socket_peer(int descriptor);

/// "uid=1000 pid=4711"
std::string describe_peer(const ucred& peer);

/// Whoever is on standard input: "uid=998 from=192.0.2.7:50022 key=SHA256:..." in a command that sshd forces.
/// The key is known only with sshd's ExposeAuthInfo.
std::string describe_stdio_caller();

} // namespace spxsign
