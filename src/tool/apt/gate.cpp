// apt gate: what apt runs before it hands packages to dpkg.
#include "repo/apt/gate/gate.hpp"

#include "repo/debian/examine.hpp"
#include "repo/os/file/path.hpp"
#include "repo/store/trust_source.hpp"
#include "tool/apt/commands.hpp"
#include "tool/cli/invocation.hpp"

namespace spxsign {
namespace {

/// apt's configuration, and a few lines for each package.
constexpr std::size_t hook_input_limit = 64 * mib;

/// As `spxsign verify` would, but by apt's store alone, whatever the environment says.
void verify_local_package(const Invocation& call, const apt::Config& config, const std::string& path) {
  const Signatures signatures = read_signatures(path + std::string(signature_suffix));
  Trust trust = TrustSource({.stores = {config.store_path()}}).concerning(signatures);
  trust.refuse_research = true;
  Subject subject = examine_file(InputFile::regular(path), {.with_sha512 = signatures.need_sha512(),
                                                            .keep_package = has_package_scope(trust)});
  subject.observed.kind = Kind::deb;
  static_cast<void>(decide(trust, subject, signatures, call.now()));
}

void run_gate(Invocation& call) {
  const apt::HookInput input = apt::HookInput::parse(
      as_text(read_file(std::string(standard_stream), hook_input_limit, "the input of a hook")));
  const auto check = [&](const std::string& path) { verify_local_package(call, input.config, path); };
  for (const Error& refusal : apt::gate_refusals(input, check, call.threads())) {
    call.console().fail(refusal);
  }
}

} // namespace

Command apt_gate_command() { return {"apt gate", "", "", {}, run_gate}; }

} // namespace spxsign
