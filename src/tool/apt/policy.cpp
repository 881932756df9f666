// apt policy.
#include "repo/apt/state/integration.hpp"
#include "tool/apt/commands.hpp"
#include "tool/cli/invocation.hpp"

namespace spxsign {
namespace policy_option {
constexpr Option require_all{"--require-all", "",
                             "Refuse packages that neither an enrolled source nor a signature covers"};
constexpr Option no_require_all{"--no-require-all", "", "Let such packages pass (the default)"};
} // namespace policy_option

namespace {

void run_policy(Invocation& call) {
  using namespace policy_option;
  call.at_most_one_of({require_all, no_require_all});
  const apt::Config config = apt::Config::current();
  bool strict = apt::requires_all(config);
  bool changed = call.has(require_all) && apt::integrate(config);
  if (call.has(require_all) || call.has(no_require_all)) {
    changed = changed || strict != call.has(require_all);
    strict = call.has(require_all);
    apt::set_require_all(config, strict);
  }
  call.console().succeed(
      "",
      strict ? "every package needs an enrolled source or a signature"
             : "packages pass unchecked if they have neither an enrolled source nor a signature",
      Json().set("require_all", strict).set("changed", changed));
}

} // namespace

Command apt_policy_command() {
  using namespace policy_option;
  return {"apt policy",
          "",
          "Show or set what happens to packages from elsewhere",
          {require_all, no_require_all},
          run_policy};
}

} // namespace spxsign
