// How apt's sources stand: which are enrolled, and whether their lists can be believed. Changes nothing.
#pragma once

#include "core/format/release/release.hpp"
#include "repo/apt/model/lists.hpp"
#include "repo/apt/state/enrolments.hpp"

namespace spxsign::apt {

class Survey {
public:
  explicit Survey(const Config& config) : config_(config), enrolments_(config), lists_(config) {}

  [[nodiscard]] const Enrolments& enrolments() const { return enrolments_; }
  [[nodiscard]] const Lists& lists() const { return lists_; }

  [[nodiscard]] bool has_enrolments() const {
    return !enrolments_.all().empty() || !enrolments_.unreadable_files().empty();
  }
  /// A suite that asks for the transport counts, even if its enrolment is lost.
  [[nodiscard]] bool is_enrolled(const ConfiguredSuite& suite) const {
    return !suite.through_transport.empty() || enrolments_.find(suite.address);
  }

  /// The release in apt's lists for an enrolled suite. Nothing if apt has no lists for it; throws if it has
  /// some that do not count.
  [[nodiscard]] std::optional<Release> accepted_release(const ConfiguredSuite& suite) const;

private:
  const Config& config_;
  Enrolments enrolments_;
  Lists lists_;
};

} // namespace spxsign::apt
