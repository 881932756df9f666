// What a further suite of a repository takes over from those that are enrolled already.
#pragma once

#include "repo/apt/state/enrolments.hpp"

namespace spxsign::apt {

/// The terms that the administrator did not state.
struct OpenTerms {
  bool signatures = false;
  bool grace = false;
};

/// If `wanted` names suites, its open terms become those of the repository's other suites. A suite that is
/// enrolled without such a term stays so, so that a series of commands changes nothing when it is repeated.
Enrolment with_inherited_terms(Enrolment wanted, OpenTerms open, const Enrolments& existing);

} // namespace spxsign::apt
