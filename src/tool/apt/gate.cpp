// apt gate: what apt runs before it hands packages to dpkg.
#include "repo/apt/gate/gate.hpp"

#include "core/base/text.hpp"
#include "repo/apt/state/outcomes.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/path.hpp"
#include "tool/apt/commands.hpp"
#include "tool/cli/invocation.hpp"

namespace spxsign {
namespace {

/// apt's configuration, and a few lines for each package.
constexpr std::size_t hook_input_limit = 64 * mib;

void report_objection(const Invocation& call, const apt::Config& config, const apt::Verdict& verdict) {
  const Error& objection = verdict.objection.value();
  call.console().warn("spxsign would have refused " + objection.message());
  const auto note = [&](const apt::Outcomes& outcomes) {
    outcomes.note_setback(apt::SetbackKind::package, objection.reason(), objection.message(), call.now());
  };
  for (const apt::SuiteAddress& source : verdict.reporters) {
    if (const auto warning = apt::record_outcome(config.store_path(), source, note)) {
      call.console().warn(*warning);
    }
  }
}

void run_gate(Invocation& call) {
  const apt::HookInput input = apt::HookInput::parse(
      as_text(read_file(std::string(standard_stream), hook_input_limit, "the input of a hook")));
  const bool explain = apt::parse_flag(input.config.get("Debug::RunScripts")).value_or(false);
  const std::vector<apt::Verdict> verdicts = apt::judge_arrivals(input, call.now());
  for (std::size_t i = 0; i < verdicts.size(); ++i) {
    const apt::Verdict& verdict = verdicts[i];
    if (!verdict.ground) {
      call.console().fail(verdict.objection.value());
    } else if (verdict.objection) {
      report_objection(call, input.config, verdict);
    } else if (explain) {
      call.console().note(concat(input.arrivals[i].path, " passes, since ", describe(*verdict.ground)));
    }
  }
}

} // namespace

Command apt_gate_command() { return {"apt gate", "", "", {}, run_gate}; }

} // namespace spxsign
