#include "repo/apt/state/enrolments.hpp"

#include "core/base/text.hpp"
#include "repo/os/file/folder.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/path.hpp"

#include <algorithm>

namespace spxsign::apt {
namespace {

constexpr std::size_t enrolment_file_limit = mib;

} // namespace

Buffer read_enrolment_file(const std::string& path) {
  return InputFile::regular(path).read_all(enrolment_file_limit, "an enrolment file");
}

Enrolments::Enrolments(const Config& config) : own_folder_(config.rooted("etc/spxsign/sources.d")) {
  read_folder(own_folder_, false);
  enforces_all_ = !unreadable_.empty();
  read_folder(config.rooted("usr/share/spxsign/sources.d"), true);
}

void Enrolments::read_folder(const std::string& folder, bool from_vendor) {
  for (const std::string& name : list_directory(folder)) {
    if (!name.ends_with(enrolment_suffix) || name.starts_with('.')) {
      continue;
    }
    const std::string path = join_path(folder, name);
    const std::optional<Error> failure = attempt([&] {
      for (Enrolment& enrolment : parse_enrolments(read_enrolment_file(path))) {
        enrolment.file = path;
        enrolment.from_vendor = from_vendor;
        enrolment.problem = enrolment.problem ? std::optional(enrolment.problem->about(path)) : std::nullopt;
        all_.push_back(std::move(enrolment));
      }
    });
    if (failure) {
      unreadable_.push_back(failure->about(path));
    }
  }
}

std::optional<Enrolment> Enrolments::find(const SuiteAddress& address) const {
  const auto rank = [](const Enrolment& each) { return std::pair(!each.from_vendor, !each.suites.empty()); };
  std::optional<Enrolment> best;
  for (const Enrolment& enrolment : all_) {
    if (!enrolment.covers(address) || (best && rank(enrolment) < rank(*best))) {
      continue;
    }
    const bool outranks = !best || rank(enrolment) > rank(*best);
    const bool enforce = enrolment.enforce || (!outranks && best->enforce);
    if (outranks || enrolment.problem) {
      best = enrolment;
    } else if (!best->problem && best->text() != enrolment.text()) {
      best->problem =
          Error(Reason::conflict, concat("enrols this source otherwise than ", best->file, " does"),
                "remove one of the two enrolments")
              .about(enrolment.file);
    }
    best->enforce = enforce;
  }
  if (best && enforces_all_) {
    best->enforce = true;
  }
  return best && (best->enabled || best->problem) ? best : std::nullopt;
}

bool Enrolments::only_reports(const SuiteAddress& address) const {
  const std::optional<Enrolment> found = find(address);
  return found && !found->enforce;
}

bool Enrolments::only_reports(const Uri& file) const {
  std::vector<Enrolment> above = all_;
  std::erase_if(
      above, [&](const Enrolment& each) { return !file.identity().starts_with(each.repository.identity()); });
  return !enforces_all_ && !above.empty() && std::ranges::none_of(above, &Enrolment::enforce);
}

Enrolment Enrolments::require(const SuiteAddress& address) const {
  std::optional<Enrolment> found = find(address);
  if (found && found->problem) {
    throw Error(*found->problem);
  }
  if (found) {
    return std::move(*found);
  }
  if (!unreadable_.empty()) {
    throw Error(unreadable_.front());
  }
  throw Error(Reason::unknown, concat(address.title(), " is not enrolled"),
              "run 'spxsign apt enable' for it, or take spx+ off the source");
}

} // namespace spxsign::apt
