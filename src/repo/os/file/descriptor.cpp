#include "repo/os/file/descriptor.hpp"

#include "core/base/text.hpp"

#include <cerrno>
#include <system_error>

#include <poll.h>
#include <unistd.h>

namespace spxsign {
namespace {

const char* next_step(int problem) {
  switch (problem) {
  case ENOENT:
  case ENOTDIR:
  case ELOOP: return "check the path";
  case EACCES:
  case EPERM: return "check the permissions of the file and its folder, or run as a user who has them";
  case EISDIR: return "name a file, not a folder";
  case ENXIO: return "name a regular file; the socket of a signer is given as -k unix:PATH";
  case ENOSPC:
  case EDQUOT:
  case EFBIG: return "free some space and try again";
  case EROFS: return "choose a place that can be written to";
  case ENAMETOOLONG: return "choose a shorter name";
  case EPIPE: return "keep the reading program open until the output ends";
  case EBADF: return "start the program with that descriptor open";
  default: return "check the disk and the system log, then try again";
  }
}

/// Whether the call that failed should be made again. An inherited descriptor may be non-blocking.
bool worth_repeating(int descriptor, short event) {
  if (errno == EAGAIN) {
    pollfd awaited{descriptor, event, 0};
    return ::poll(&awaited, 1, -1) >= 0 || errno == EINTR;
  }
  return errno == EINTR;
}

} // namespace

Descriptor::~Descriptor() {
  if (number_ >= 0) {
    const int problem = errno;
    ::close(number_);
    errno = problem;
  }
}

Error system_failure(Reason reason, std::string_view action, std::string_view path) {
  const int problem = errno;
  const bool has_edge_blank = problem == ENOENT && trim(path) != path;
  return Error(reason, concat("cannot ", action, ": ", std::generic_category().message(problem)),
               has_edge_blank ? "the name has a blank at its start or end; remove that if it is stray"
                              : next_step(problem))
      .about(path);
}

Error not_a_regular_file(Reason reason, std::string_view path) {
  return Error(reason, "is a pipe or a device, not a regular file",
               "name a regular file, or see why this is none")
      .about(path);
}

std::size_t read_some(int descriptor, MutableBytes out, std::string_view path) {
  for (;;) {
    const ssize_t count = ::read(descriptor, out.data(), out.size());
    if (count >= 0) {
      return static_cast<std::size_t>(count);
    }
    if (!worth_repeating(descriptor, POLLIN)) {
      throw system_failure(Reason::unreadable, "read", path);
    }
  }
}

void write_all(int descriptor, ByteView bytes, std::string_view path) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
    if (count >= 0) {
      bytes = bytes.subspan(static_cast<std::size_t>(count));
    } else if (!worth_repeating(descriptor, POLLOUT)) {
      throw system_failure(Reason::unwritable, "write", path);
    }
  }
}

} // namespace spxsign
