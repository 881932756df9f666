#include "repo/apt/state/renewal.hpp"

#include "repo/apt/state/authority.hpp"
#include "repo/apt/state/survey.hpp"

namespace spxsign::apt {

std::vector<Renewal> renewals() {
  const Config config = Config::current();
  const Survey survey(config);
  const TrustStore state = TrustStore::read(config.store_path());
  std::vector<Renewal> found;
  for (const ConfiguredSuite& suite : configured_suites(read_source_files(config))) {
    if (!survey.is_enrolled(suite)) {
      continue;
    }
    std::vector<ReleaseMark> floors;
    // A source whose enrolment is faulty is not being renewed either, and `apt status` says why.
    const bool faulty = attempt([&] {
                          const Enrolment enrolment = survey.enrolments().require(suite.address);
                          floors = Authority(config, enrolment, suite.address, state).floors();
                        }).has_value();
    found.push_back(
        {suite.address.title(), faulty || floors.empty() ? std::nullopt : std::optional(floors[0].date)});
  }
  return found;
}

} // namespace spxsign::apt
