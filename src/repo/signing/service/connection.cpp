#include "repo/signing/service/connection.hpp"

#include <cerrno>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

namespace spxsign {
namespace {

template <class Transfer>
std::optional<std::size_t> transfer_by(Deadline deadline, pollfd awaited, const Transfer& transfer) {
  for (;;) {
    const ssize_t count = transfer();
    if (count >= 0 || (errno != EAGAIN && errno != EINTR)) {
      return count < 0 ? 0 : static_cast<std::size_t>(count);
    }
    const auto left = std::chrono::ceil<Patience>(deadline - std::chrono::steady_clock::now()).count();
    if (left <= 0) {
      return std::nullopt;
    }
    ::poll(&awaited, 1, static_cast<int>(left));
  }
}

} // namespace

DescriptorConnection::DescriptorConnection(int input, int output) : input_(input), output_(output) {
  for (const int descriptor : {input, output}) {
    ::fcntl(descriptor, F_SETFL, ::fcntl(descriptor, F_GETFL) | O_NONBLOCK);
  }
}

std::optional<std::size_t> DescriptorConnection::read(MutableBytes out, Deadline deadline) {
  return transfer_by(deadline, {input_, POLLIN, 0}, [&] { return ::read(input_, out.data(), out.size()); });
}

std::optional<std::size_t> DescriptorConnection::write(ByteView bytes, Deadline deadline) {
  return transfer_by(deadline, {output_, POLLOUT, 0},
                     [&] { return ::write(output_, bytes.data(), bytes.size()); });
}

} // namespace spxsign
