// Serves everyone who connects to a socket, each on a thread of their own.
#pragma once

#include "repo/signing/service/service.hpp"
#include "repo/signing/service/unix_socket.hpp"

namespace spxsign {

/// Connections at once. The lower limit keeps one user from taking them all.
inline constexpr std::size_t most_callers = 512;
inline constexpr std::size_t most_callers_of_one_user = 128;

/// Is told of each caller that got no answer, from any thread.
using RefusalReport = std::function<void(std::string_view caller, const Error&)>;

/// Returns after SIGINT, SIGTERM or SIGHUP, once the requests that had arrived are answered.
void serve_socket(const SigningService& service, const ListeningSocket& socket, const RefusalReport& report);

} // namespace spxsign
