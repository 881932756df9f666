// spxsign-apt: all that apt and dpkg run as root, which is the method, the gate and dpkg's check.
#include "tool/apt/commands.hpp"
#include "tool/apt/method.hpp"
#include "tool/cli/invocation.hpp"
#include "tool/cli/program.hpp"
#include "tool/cli/waiting.hpp"

namespace spxsign {
namespace {

void run_for_apt(const std::string& name, const std::vector<std::string>& words, Console& console) {
  announce_lock_waits();
  if (is_apt_method(name)) {
    run_apt_method(name);
  } else if (is_dpkg_verifier(name)) {
    run_dpkg_verifier(words, console);
  } else if (words == std::vector<std::string>{"gate"}) {
    Invocation call({}, console);
    apt_gate_command().run(call);
  } else {
    throw usage_error("this program is for apt to run", "use 'spxsign apt', which spxsign-apt(8) describes");
  }
}

} // namespace
} // namespace spxsign

int main(int argc, char** argv) { return spxsign::run_program(argc, argv, spxsign::run_for_apt); }
