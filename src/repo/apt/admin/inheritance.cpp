#include "repo/apt/admin/inheritance.hpp"

#include <algorithm>

namespace spxsign::apt {

Enrolment with_inherited_terms(Enrolment wanted, OpenTerms open, const Enrolments& existing) {
  const Enrolment* donor = nullptr;
  for (const Enrolment& other : existing.all()) {
    if (!other.enabled || other.problem || other.repository.identity() != wanted.repository.identity()) {
      continue;
    }
    if (std::ranges::find_first_of(other.suites, wanted.suites) != other.suites.end()) {
      open.signatures = open.signatures && other.signatures;
      open.grace = open.grace && other.grace != 0;
    }
    const auto is_wanted = [&](const std::string& suite) {
      return std::ranges::count(wanted.suites, suite) > 0;
    };
    const bool goes_on = other.suites.empty() || !std::ranges::all_of(other.suites, is_wanted);
    donor = donor == nullptr && goes_on ? &other : donor;
  }
  if (donor != nullptr && !wanted.suites.empty()) {
    wanted.signatures = open.signatures ? donor->signatures : wanted.signatures;
    wanted.grace = open.grace ? donor->grace : wanted.grace;
  }
  return wanted;
}

} // namespace spxsign::apt
