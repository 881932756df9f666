// What the indexes in apt's lists say about the packages that are arriving.
#pragma once

#include "repo/apt/gate/hook.hpp"
#include "repo/apt/state/survey.hpp"

#include <set>

namespace spxsign::apt {

/// An index's entry under the name, version and architecture of an arriving package.
struct IndexEntry {
  const SurveyedSuite* suite;
  Listing file;
};

/// A suite with lists that cannot be believed, or cannot be read.
struct Doubt {
  const SurveyedSuite* suite;
  Error why;
};

/// Refers to its arguments.
class Offers {
public:
  /// Reads the indexes of the enrolled suites.
  Offers(const Survey& survey, const std::vector<SurveyedSuite>& suites,
         const std::vector<Arrival>& arrivals);

  /// In indexes that an accepted release lists.
  [[nodiscard]] const std::vector<IndexEntry>& enrolled(const Arrival& arrival) const;
  /// In the indexes of the other suites, which are read when this is first asked.
  [[nodiscard]] const std::vector<IndexEntry>& others(const Arrival& arrival);
  [[nodiscard]] const std::vector<Doubt>& doubts() const { return doubts_; }

private:
  /// For each arrival, in their order.
  using Entries = std::vector<std::vector<IndexEntry>>;

  /// Either the enrolled suites or the others.
  Entries read_suites(bool enrolled);
  [[nodiscard]] std::string lines_for(const Stanza& stanza) const;
  void read(const SurveyedSuite& suite, const std::string& index, Entries& entries) const;

  const Survey& survey_;
  const std::vector<SurveyedSuite>& suites_;
  const std::vector<Arrival>& arrivals_;
  std::multimap<std::string, std::size_t> arrivals_by_name_;
  std::set<std::string> indexes_read_;
  Entries enrolled_;
  Entries others_;
  std::vector<Doubt> doubts_;
};

} // namespace spxsign::apt
