#include "repo/apt/state/survey.hpp"

#include "repo/apt/state/authority.hpp"

namespace spxsign::apt {

std::optional<Release> Survey::accepted_release(const ConfiguredSuite& suite) const {
  const SuiteAddress& address = suite.address;
  const Enrolment enrolment = enrolments_.require(address);
  const TrustStore store = TrustStore::read(config_.store_path());
  const Authority authority(config_, enrolment, address, store);
  if (lists_.release_path(address).empty() && lists_.package_indexes(suite).empty()) {
    return std::nullopt;
  }
  return authority.stored_release(lists_.release_file(address));
}

} // namespace spxsign::apt
