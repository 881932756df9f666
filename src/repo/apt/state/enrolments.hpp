// The enrolment files of this machine, and which enrolment counts for a source.
#pragma once

#include "repo/apt/model/config.hpp"
#include "repo/apt/state/enrolment.hpp"

namespace spxsign::apt {

Buffer read_enrolment_file(const std::string& path);

class Enrolments {
public:
  /// Never throws over one bad file, which must not stop other sources.
  explicit Enrolments(const Config& config);

  /// The administrator's goes before a vendor's, then one that names the suite before one that does not.
  [[nodiscard]] std::optional<Enrolment> find(const SuiteAddress& address) const;
  /// The same, but throws if there is none that can be used.
  [[nodiscard]] Enrolment require(const SuiteAddress& address) const;
  /// Whether the enrolment that counts says "Enforce: no".
  [[nodiscard]] bool only_reports(const SuiteAddress& address) const;
  /// The same for a file of no known suite: it must lie in an enrolled repository, and in none that enforces.
  [[nodiscard]] bool only_reports(const Uri& file) const;

  [[nodiscard]] const std::vector<Enrolment>& all() const { return all_; }
  [[nodiscard]] const std::vector<Error>& unreadable_files() const { return unreadable_; }
  /// Where the administrator's files are.
  [[nodiscard]] const std::string& own_folder() const { return own_folder_; }

private:
  void read_folder(const std::string& folder, bool from_vendor);

  std::string own_folder_;
  std::vector<Enrolment> all_;
  std::vector<Error> unreadable_;
  /// A file of the administrator's that cannot be read may be the one that enforces a source, so then all
  /// are.
  bool enforces_all_ = false;
};

} // namespace spxsign::apt
