// apt gate: what apt runs before it hands packages to dpkg.
#include "repo/apt/gate/gate.hpp"

#include "core/base/text.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/path.hpp"
#include "tool/apt/commands.hpp"
#include "tool/cli/invocation.hpp"

namespace spxsign {
namespace {

/// apt's configuration, and a few lines for each package.
constexpr std::size_t hook_input_limit = 64 * mib;

void run_gate(Invocation& call) {
  const apt::HookInput input = apt::HookInput::parse(
      as_text(read_file(std::string(standard_stream), hook_input_limit, "the input of a hook")));
  const bool explain = apt::parse_flag(input.config.get("Debug::RunScripts")).value_or(false);
  const auto verdicts = apt::judge_arrivals(input, call.now());
  for (std::size_t i = 0; i < verdicts.size(); ++i) {
    if (const Error* const refusal = std::get_if<Error>(&verdicts[i])) {
      call.console().fail(*refusal);
    } else if (explain) {
      call.console().note(
          concat(input.arrivals[i].path, " passes, since ", describe(std::get<apt::Ground>(verdicts[i]))));
    }
  }
}

} // namespace

Command apt_gate_command() { return {"apt gate", "", "", {}, run_gate}; }

} // namespace spxsign
