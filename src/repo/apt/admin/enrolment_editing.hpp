// Changing the administrator's enrolment files.
#pragma once

#include "repo/apt/state/enrolments.hpp"

namespace spxsign::apt {

/// Makes `wanted` all that the administrator's files say about `repository`. Returns the file for that.
std::string replace_enrolments(const Enrolments& existing, const Uri& repository,
                               const std::vector<Enrolment>& wanted);

} // namespace spxsign::apt
