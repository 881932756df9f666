// How apt's sources stand: which are enrolled, and whether their lists can be believed. Changes nothing.
//
// A mirror wrote the lists, so this process only opens them, and unprivileged children parse them.
#pragma once

#include "core/trust/decision.hpp"
#include "repo/apt/model/lists.hpp"
#include "repo/apt/state/enrolments.hpp"
#include "repo/debian/index.hpp"

namespace spxsign::apt {

struct SurveyedSuite : ConfiguredSuite {
  /// Whether spxsign answers for it: it has an enrolment, or has lost one but still asks for the transport,
  /// or is a snapshot of such a suite.
  bool enrolled = false;
  /// For a snapshot: the suite that it stands in for.
  std::optional<SuiteAddress> snapshot_of;
  /// Whether it is enrolled, but nothing is to be refused for that.
  bool report_only = false;
};

class Survey {
public:
  explicit Survey(const Config& config) : config_(config), enrolments_(config), lists_(config) {}

  [[nodiscard]] const Enrolments& enrolments() const { return enrolments_; }
  [[nodiscard]] const Lists& lists() const { return lists_; }

  /// Those in apt's sources, each followed by the snapshot that apt uses in its place, if there is one.
  [[nodiscard]] std::vector<SurveyedSuite> suites() const;

  /// Throws if apt uses a snapshot that cannot be verified in place of this enrolled suite.
  void require_no_plain_snapshot(const SuiteAddress& address) const;

  /// The release in apt's lists for an enrolled suite. Nothing if apt has no lists for it; throws if it has
  /// some that do not count.
  [[nodiscard]] std::optional<ReleaseMark> accepted_release(const SurveyedSuite& suite) const;

  /// Joins what `extract` makes of each stanza of one of the suite's indexes. For an enrolled suite it throws
  /// unless an accepted release lists exactly that index.
  [[nodiscard]] std::string scan_index(const SurveyedSuite& suite, const std::string& path,
                                       const std::function<std::string(const Stanza&)>& extract) const;

private:
  [[nodiscard]] std::optional<SurveyedSuite> snapshot(const SurveyedSuite& suite) const;
  /// Has a child run `work` on the accepted release in apt's lists.
  [[nodiscard]] std::string with_release(const SurveyedSuite& suite,
                                         const std::function<std::string(const Release&)>& work,
                                         const std::function<void()>& open_files = {}) const;

  const Config& config_;
  Enrolments enrolments_;
  Lists lists_;
};

/// Throws if the suite is a snapshot of an enrolled source, and does not go through the transport itself.
void require_verifiable(const SurveyedSuite& suite);

} // namespace spxsign::apt
