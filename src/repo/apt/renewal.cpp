#include "repo/apt/renewal.hpp"

#include "repo/apt/authority.hpp"
#include "repo/apt/survey.hpp"
#include "repo/file/path.hpp"

namespace spxsign::apt {

std::vector<Renewal> renewals(const std::string& store) {
  const Config config = Config::current();
  if (store != config.store_path() && !is_same_file(store, config.store_path())) {
    return {};
  }
  const Survey survey(config);
  const TrustStore state = TrustStore::read(store);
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
