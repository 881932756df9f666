// apt gate: what apt runs before it hands packages to dpkg. And what dpkg can run itself.
#include "repo/apt/gate/gate.hpp"

#include "core/base/text.hpp"
#include "repo/apt/gate/dpkg_check.hpp"
#include "repo/apt/state/integration.hpp"
#include "repo/apt/state/outcomes.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/path.hpp"
#include "tool/apt/commands.hpp"
#include "tool/apt/method.hpp"
#include "tool/cli/invocation.hpp"

#include <algorithm>

namespace spxsign {
namespace {

/// apt's configuration, and a few lines for each package.
constexpr std::size_t hook_input_limit = 64 * mib;

/// For a verdict that has an objection.
void report_objection(const Invocation& call, const apt::Config& config, const apt::Verdict& verdict) {
  const Error& objection = verdict.objection.value();
  if (!verdict.ground) {
    call.console().fail(objection);
    return;
  }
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
    if (verdict.objection) {
      report_objection(call, input.config, verdict);
    } else if (explain) {
      call.console().note(
          concat(input.arrivals[i].path, " passes, since ", describe(verdict.ground.value())));
    }
  }
  if (std::ranges::all_of(verdicts, [](const apt::Verdict& verdict) { return verdict.ground.has_value(); })) {
    if (const std::optional<Error> failure = attempt([&] { apt::leave_passes(input); })) {
      call.console().warn("dpkg will judge each package anew: " + failure->message());
    }
  }
}

} // namespace

bool is_dpkg_verifier(std::string_view program_name) { return program_name == apt::dpkg_verifier_name; }

void run_dpkg_verifier(const std::vector<std::string>& words, Console& console) {
  if (words.size() != 2 || words[0] != "-q") {
    throw usage_error("this debsig-verify is spxsign's, and for dpkg to run", "see DPKG in spxsign-apt(8)");
  }
  if (apt::has_pass(apt::started_path(), words[1])) {
    return;
  }
  const Invocation call({}, console);
  const apt::Config config = apt::Config::current();
  if (const apt::Verdict verdict = apt::judge_file(config, words[1], call.now()); verdict.objection) {
    report_objection(call, config, verdict);
  }
}

Command apt_gate_command() { return {"apt gate", "", "", {}, run_gate}; }

} // namespace spxsign
