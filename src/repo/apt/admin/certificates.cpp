#include "repo/apt/admin/certificates.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "repo/apt/admin/source_editing.hpp"
#include "repo/apt/state/authority.hpp"
#include "repo/apt/state/certificate_file.hpp"
#include "repo/apt/state/enrolments.hpp"
#include "repo/os/file/output.hpp"

#include <algorithm>

namespace spxsign::apt {
namespace {

/// By the names of their lists.
using SuiteSet = std::map<std::string, SuiteAddress>;

/// All that one Signed-By counts for: a deb822 stanza may have several URIs and suites.
SuiteSet suites_sharing(const SourceFile& file, const SourceEntry& entry) {
  SuiteSet suites;
  for (const SourceEntry& other : file.entries) {
    for (const std::string& suite : other.line == entry.line ? other.suites : std::vector<std::string>()) {
      const SuiteAddress address{other.uri, suite};
      suites.emplace(address.list_prefix(), address);
    }
  }
  return suites;
}

/// apt refuses to work at all if two entries of one suite differ in Signed-By. So whatever shares that option
/// with one of `suites` changes with it, and so on.
SuiteSet with_all_that_share(const std::vector<SourceFile>& files, SuiteSet suites) {
  const auto is_known = [&](const SuiteSet::value_type& suite) { return suites.contains(suite.first); };
  for (std::size_t before = 0; before != suites.size();) {
    before = suites.size();
    for (const SourceFile& file : files) {
      for (const SourceEntry& entry : file.entries) {
        if (SuiteSet shared = suites_sharing(file, entry);
            entry.enabled && std::ranges::any_of(shared, is_known)) {
          suites.merge(shared);
        }
      }
    }
  }
  return suites;
}

/// Why Signed-By cannot name `path` for all of `suites`, if it cannot.
std::optional<std::string> obstacle_to(const Config& config, const TrustStore& store, const SuiteSet& suites,
                                       const std::string& path) {
  if (path.find_first_of(concat(white_space, ",\"#%[]")) != std::string::npos) {
    return "apt cannot take that path there";
  }
  const Enrolments enrolments(config);
  for (const auto& suite : suites) {
    const SuiteAddress& address = suite.second;
    std::optional<std::string> its_own;
    input_failure_of([&] {
      const Enrolment enrolment = enrolments.require(address);
      its_own = certificate_file(config, Authority(config, enrolment, address, store).entry());
    });
    if (its_own != path) {
      return concat("it shares that option with ", address.title(),
                    ", which is not enrolled with this keyring; give each a stanza of its own");
    }
  }
  return std::nullopt;
}

void point_signed_by(const SourceFile& file, const SuiteSet& suites, const std::string& path,
                     EnrolmentReport& report) {
  const auto is_meant = [&](const SuiteSet::value_type& suite) { return suites.contains(suite.first); };
  std::vector<SourceEntry> chosen;
  for (const SourceEntry& entry : file.entries) {
    if (entry.signed_by.value != path && !entry.suites.empty() &&
        std::ranges::all_of(suites_sharing(file, entry), is_meant) &&
        std::ranges::count(chosen, entry.line, &SourceEntry::line) == 0) {
      chosen.push_back(entry);
    }
  }
  if (!chosen.empty()) {
    write_file(real_path(file.path), as_bytes(with_signed_by(file.text, chosen, path)));
    report.changed = true;
  }
  for (const SourceEntry& entry : chosen) {
    const std::string& old = entry.signed_by.value;
    report.steps.push_back(concat("pointed Signed-By in ", file.path, ':', entry.line, " at ", path,
                                  old.empty() || old.find('\n') != std::string::npos ? "" : ", from " + old));
  }
}

} // namespace

bool is_signed_by(const std::vector<SourceFile>& files, const SuiteAddress& address,
                  const std::string& path) {
  return std::ranges::all_of(files, [&](const SourceFile& file) {
    return std::ranges::all_of(file.entries, [&](const SourceEntry& entry) {
      return !entry.enabled || entry.signed_by.value == path ||
             !suites_sharing(file, entry).contains(address.list_prefix());
    });
  });
}

void adopt_certificates(const Config& config, const Enrolment& wanted, const TrustStore& store,
                        bool edit_sources, EnrolmentReport& report) {
  const SuiteAddress any_suite{wanted.repository, "/"};
  const TrustEntry entry = Authority(config, wanted, any_suite, store).entry();
  const std::optional<std::string> path = certificate_file(config, entry);
  if (!path) {
    return;
  }
  if (renew_certificate_file(config, entry)) {
    report.changed = true;
    report.steps.push_back("wrote the keyring's OpenPGP certificates to " + *path);
  }
  const std::vector<SourceFile> files = read_source_files(config);
  SuiteSet suites;
  bool any = false;
  for (const ConfiguredSuite& suite : configured_suites(files)) {
    any = any || wanted.covers(suite.address);
    if (wanted.covers(suite.address) && !is_signed_by(files, suite.address, *path)) {
      suites.emplace(suite.address.list_prefix(), suite.address);
    }
  }
  if (any && suites.empty()) {
    return;
  }
  suites = with_all_that_share(files, std::move(suites));
  if (const std::optional<std::string> obstacle =
          edit_sources ? obstacle_to(config, store, suites, *path) : "--no-edit leaves that to you") {
    report.warnings.push_back(
        concat("the source gets the keyring's OpenPGP certificates only once its Signed-By is ", *path,
               ", but ", *obstacle));
    return;
  }
  for (const SourceFile& file : files) {
    point_signed_by(file, suites, *path, report);
  }
}

} // namespace spxsign::apt
