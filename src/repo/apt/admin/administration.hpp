// Enrolling a repository and releasing it again. Each step can be repeated, and after any of them apt either
// works as before or refuses the source.
#pragma once

#include "repo/apt/admin/inheritance.hpp"

namespace spxsign::apt {

struct EnrolmentReport {
  bool changed = false;
  /// What was done, and what is left to do, a line each.
  std::vector<std::string> steps;
  std::vector<std::string> warnings;
};

EnrolmentReport enable(const Config& config, const Enrolment& given, OpenTerms open, bool edit_sources);

/// With no repository, all of them.
EnrolmentReport disable(const Config& config, const std::optional<Uri>& repository);

} // namespace spxsign::apt
