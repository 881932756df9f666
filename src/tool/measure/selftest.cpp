#include "core/crypto/registry/selftest.hpp"

#include "core/base/parallel.hpp"
#include "core/base/text.hpp"
#include "tool/cli/invocation.hpp"
#include "tool/cli/progress.hpp"
#include "tool/measure/measure.hpp"

#include <algorithm>

namespace spxsign {

namespace {

void test_backend(const Invocation& call, const Engine& engine) {
  const std::vector<KnownAnswer> answers = known_answers();
  std::vector<std::uint8_t> passed(answers.size());
  {
    Progress progress(call.console(), concat("testing ", backend_name(engine)));
    parallel_for(answers.size(), call.threads(), [&](std::size_t i) {
      passed[i] = reproduces(answers[i], engine) ? 1 : 0;
      progress.add(1.0 / static_cast<double>(answers.size()));
    });
  }

  const Json about = Json().set("backend", backend_name(engine));
  std::vector<std::string_view> names;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    names.push_back(answers[i].scheme);
    if (passed[i] == 0) {
      call.console().fail(selftest_failure(answers[i], engine), {},
                          Json(about).set("algorithm", answers[i].scheme));
    }
  }
  if (std::ranges::count(passed, 0) == 0) {
    call.console().succeed({},
                           concat(backend_name(engine), ": all ", answers.size(), " known answers are right"),
                           Json(about).set("algorithms", names));
  }
  call.console().flush();
}

void run_selftest(Invocation& call) {
  for (const Engine& engine : engines_to_try(1)) {
    test_backend(call, engine);
  }
}

} // namespace

Command selftest_command() {
  return {"selftest", "", "Check known answers on each back end", {}, run_selftest};
}

} // namespace spxsign
