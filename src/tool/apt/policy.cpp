// apt policy.
#include "repo/apt/admin/dpkg_setup.hpp"
#include "repo/apt/state/integration.hpp"
#include "tool/apt/commands.hpp"
#include "tool/cli/invocation.hpp"

namespace spxsign {
namespace policy_option {
constexpr Option require_all{"--require-all", "",
                             "Refuse packages that neither an enrolled source nor a signature covers"};
constexpr Option no_require_all{"--no-require-all", "", "Let such packages pass (the default)"};
constexpr Option check_dpkg{"--check-dpkg", "", "Have dpkg itself refuse what the gate would"};
constexpr Option no_check_dpkg{"--no-check-dpkg", "", "Leave dpkg -i unchecked (the default)"};
} // namespace policy_option

namespace {

void run_policy(Invocation& call) {
  using namespace policy_option;
  call.at_most_one_of({require_all, no_require_all});
  call.at_most_one_of({check_dpkg, no_check_dpkg});
  const apt::Config config = apt::Config::current();
  bool strict = apt::requires_all(config);
  bool changed =
      (call.has(check_dpkg) || call.has(no_check_dpkg)) && apt::set_dpkg_check(config, call.has(check_dpkg));
  // Switching dpkg's check on has done this already, and `config` does not show that.
  if (call.has(require_all) && !call.has(check_dpkg) && apt::integrate(config)) {
    changed = true;
  }
  if (call.has(require_all) || call.has(no_require_all)) {
    changed = changed || strict != call.has(require_all);
    strict = call.has(require_all);
    apt::set_require_all(config, strict);
  }
  const apt::DpkgCheck dpkg = apt::examine_dpkg_check(config);
  call.console().succeed(
      "",
      strict ? "every package needs an enrolled source or a signature"
             : "packages pass unchecked if they have neither an enrolled source nor a signature",
      Json().set("require_all", strict).set("check_dpkg", dpkg.wanted).set("changed", changed));
  if (dpkg.fault) {
    call.console().warn(dpkg.fault->message());
  } else if (dpkg.wanted) {
    call.console().line("dpkg checks each package itself");
  }
}

} // namespace

Command apt_policy_command() {
  using namespace policy_option;
  return {"apt policy",
          "",
          "Show or set what happens to packages from elsewhere",
          {require_all, no_require_all, check_dpkg, no_check_dpkg},
          run_policy};
}

} // namespace spxsign
