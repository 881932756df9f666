// spxsignv: `spxsign verify` alone.
#include "tool/cli/program.hpp"
#include "tool/cli/run.hpp"
#include "tool/sign/verify.hpp"

namespace spxsign {
namespace {

void run_spxsignv(const std::string& /*name*/, const std::vector<std::string>& words, Console& console) {
  choose_form_of_errors(words, console);
  run_command("spxsignv", verify_commands().front(), words, console);
}

} // namespace
} // namespace spxsign

int main(int argc, char** argv) { return spxsign::run_program(argc, argv, spxsign::run_spxsignv); }
