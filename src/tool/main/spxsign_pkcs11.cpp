// spxsign-pkcs11: the only program that loads a token's module. spxsign starts it.
#include "repo/signing/pkcs11/service.hpp"
#include "repo/signing/token/protocol.hpp"
#include "tool/cli/invocation.hpp"
#include "tool/cli/program.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

namespace spxsign {
namespace {

constexpr std::string_view pipe_name = "the pipe to spxsign";

/// Moves a pipe out of the module's way, since a module may read standard input or print.
Descriptor set_aside(int standard, int replacement) {
  Descriptor pipe(::fcntl(standard, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
  if (!pipe || ::dup2(replacement, standard) < 0) {
    throw system_failure(Reason::internal, "move", pipe_name);
  }
  return pipe;
}

void run_for_token(const std::string& /*name*/, const std::vector<std::string>& words, Console& /*console*/) {
  if (words.size() != 1 || words[0] != token::protocol_argument) {
    throw usage_error("this program is for spxsign of the same release to run",
                      "use 'spxsign sign -k pkcs11:...', which spxsign-pkcs11(8) describes");
  }
  // The user's other processes must not read the PIN from our memory, nor use our login.
  ::prctl(PR_SET_DUMPABLE, 0, 0, 0, 0);
  ::closefrom(STDERR_FILENO + 1);
  const Descriptor requests = set_aside(STDIN_FILENO, Descriptor(::open("/dev/null", O_RDONLY)).get());
  const Descriptor answers = set_aside(STDOUT_FILENO, STDERR_FILENO);
  pkcs11::answer_requests([&](MutableBytes out) { return read_some(requests.get(), out, pipe_name); },
                          [&](ByteView bytes) { write_all(answers.get(), bytes, pipe_name); });
}

} // namespace
} // namespace spxsign

int main(int argc, char** argv) { return spxsign::run_program(argc, argv, spxsign::run_for_token); }
