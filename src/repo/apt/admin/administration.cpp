#include "repo/apt/admin/administration.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "repo/apt/admin/certificates.hpp"
#include "repo/apt/admin/enrolment_editing.hpp"
#include "repo/apt/admin/source_editing.hpp"
#include "repo/apt/model/lists.hpp"
#include "repo/apt/state/authority.hpp"
#include "repo/apt/state/integration.hpp"
#include "repo/os/file/path.hpp"

#include <algorithm>
#include <set>

namespace spxsign::apt {
namespace {

using EntryFilter = std::function<bool(const SourceEntry&)>;

void report_step(EnrolmentReport& report, std::string step) {
  report.changed = true;
  report.steps.push_back(std::move(step));
}

/// A mirror list stays as it is in the source, and has the prefix on each of its own entries.
void rewrite_sources(const std::vector<SourceFile>& files, const EntryFilter& wanted, bool prefixed,
                     EnrolmentReport& report) {
  const auto rewrite = [&](const SourceFile& file, const std::vector<SourceEntry>& entries) {
    if (rewrite_source_file(file, entries, prefixed)) {
      report_step(report, concat(prefixed ? "put spx+ into " : "took spx+ out of ", file.path));
    }
  };
  for (const SourceFile& file : files) {
    std::vector<SourceEntry> direct;
    for (const SourceEntry& entry : file.entries) {
      if (!wanted(entry)) {
        continue;
      }
      if (!prefixed && entry.enabled && entry.trusted && (entry.uri.prefixed || entry.uri.is_mirror_list())) {
        report.warnings.push_back(concat("the source at ", file.path, ':', entry.line,
                                         " says trusted=yes, so nothing checks it any more; remove it"));
      }
      if (!entry.uri.is_mirror_list()) {
        direct.push_back(entry);
      } else if (entry.enabled) {
        const SourceFile mirrors = read_mirror_list(entry.uri);
        rewrite(mirrors, mirrors.entries);
      }
    }
    rewrite(file, direct);
  }
}

void require_transportable(const SourceFile& file, const SourceEntry& entry) {
  if (!entry.uri.is_remote() && !entry.uri.is_local()) {
    throw Error(
        Reason::usage,
        concat("line ", entry.line, " uses the scheme ", entry.uri.scheme, ", which has no spx+ form"),
        "change it to http, https, tor+http, tor+https, s3, file or copy")
        .about(file.path);
  }
}

/// The prefix goes on a URI, and so on every suite that is fetched from it there.
void require_whole_entries(const std::vector<SourceFile>& files, const Enrolment& wanted,
                           const Enrolments& others, const EntryFilter& concerned) {
  for (const SourceFile& file : files) {
    for (const SourceEntry& entry : file.entries) {
      const bool shares_list =
          entry.uri.is_mirror_list() && entry.uri.identity() == wanted.repository.identity();
      if (!entry.enabled || !(concerned(entry) || shares_list)) {
        continue;
      }
      for (const std::string& suite : entry.suites) {
        if (!wanted.covers({entry.uri, suite}) && !others.find({entry.uri, suite})) {
          throw Error(
              Reason::usage,
              concat("line ", entry.line, " also fetches the suite ", suite, ", which is not enrolled"),
              "enrol that suite first with --no-edit, or give it a source of its own")
              .about(file.path);
        }
      }
      const SourceFile routes =
          entry.uri.is_mirror_list() ? read_mirror_list(entry.uri) : SourceFile{file.path, "", {entry}};
      for (const SourceEntry& route : routes.entries) {
        require_transportable(routes, route);
      }
    }
  }
}

Error no_such_source(const Enrolment& wanted, const std::vector<ConfiguredSuite>& suites) {
  std::vector<std::string> titles;
  std::ranges::transform(suites, std::back_inserter(titles),
                         [](const auto& suite) { return suite.address.title(); });
  return Error(Reason::usage,
               concat("apt has no such source", titles.empty() ? "" : "; it has ", join(titles, ", ")),
               "add the source first, or enrol it ahead of that with --no-edit")
      .about(wanted.repository.shown());
}

/// Every enrolment of a repository covers its flat sources, so these cannot have one for each suite.
bool has_only_flat_sources(const std::vector<ConfiguredSuite>& suites, const Uri& repository) {
  const auto has = [&](bool flat) {
    return std::ranges::any_of(suites, [&](const ConfiguredSuite& suite) {
      return suite.address.repository.identity() == repository.identity() && suite.address.is_flat() == flat;
    });
  };
  return has(true) && !has(false);
}

/// The administrator's enrolments for the repository once `wanted` has taken over its suites.
std::vector<Enrolment> merged_enrolments(const Enrolments& existing, const Enrolment& wanted) {
  std::vector<Enrolment> merged;
  for (Enrolment other : existing.all()) {
    if (other.from_vendor || other.problem || other.repository.identity() != wanted.repository.identity()) {
      continue;
    }
    const bool general = other.suites.empty();
    std::erase_if(other.suites,
                  [&](const std::string& suite) { return std::ranges::count(wanted.suites, suite) > 0; });
    if (general ? !wanted.suites.empty()
                : !other.suites.empty() && (other.enabled || !wanted.suites.empty())) {
      merged.push_back(std::move(other));
    }
  }
  merged.push_back(wanted);
  return merged;
}

std::multiset<std::string> own_stanzas(const std::vector<Enrolment>& enrolments, const Uri& repository) {
  std::multiset<std::string> stanzas;
  for (const Enrolment& each : enrolments) {
    if (!each.from_vendor && each.repository.identity() == repository.identity()) {
      stanzas.insert(each.problem ? "" : each.text());
    }
  }
  return stanzas;
}

void write_enrolments(const Enrolments& existing, const Uri& repository, const std::vector<Enrolment>& wanted,
                      EnrolmentReport& report) {
  if (own_stanzas(existing.all(), repository) != own_stanzas(wanted, repository)) {
    const std::string file = replace_enrolments(existing, repository, wanted);
    report_step(report, wanted.empty() ? "removed the enrolment of " + repository.shown() : "wrote " + file);
  }
}

void discard_unaccepted(const Config& config, const std::vector<ConfiguredSuite>& suites,
                        const Enrolment& wanted, const TrustStore& store, EnrolmentReport& report) {
  const Lists lists(config);
  const Enrolments enrolments(config);
  for (const ConfiguredSuite& suite : suites) {
    const SuiteAddress& address = suite.address;
    const auto require_accepted = [&] {
      const Enrolment enrolment = enrolments.require(address);
      static_cast<void>(
          Authority(config, enrolment, address, store).stored_release(lists.release_file(address)));
    };
    const bool has_lists = !lists.release_path(address).empty() || !lists.package_indexes(suite).empty();
    const std::optional<Error> objection =
        wanted.covers(address) && (has_lists || report.changed) ? attempt(require_accepted) : std::nullopt;
    if (objection && !is_refusal(*objection)) {
      report.warnings.push_back(
          concat("apt's lists for ", address.title(), " could not be checked: ", objection->message()));
    } else if (objection) {
      // From a package's script this fails, as apt is using its downloads. The gate hashes them in any case.
      if (const std::optional<Error> problem = attempt([&] { empty_archive_cache(config); })) {
        report.warnings.push_back("apt's downloads stay: " + problem->message());
      }
      if (lists.purge(address)) {
        report_step(report, "deleted apt's lists for " + address.title());
      }
    }
  }
}

void add_advice(const std::vector<ConfiguredSuite>& suites, const Enrolment& wanted, bool edited,
                EnrolmentReport& report) {
  for (const ConfiguredSuite& suite : suites) {
    if (!wanted.covers(suite.address)) {
      continue;
    }
    if (suite.address.is_flat() && wanted.suites.empty()) {
      report.warnings.push_back(suite.address.title() + " is flat: without --suite, any flat repository with "
                                                        "this origin and key can stand in for it");
    }
    if (!edited && !suite.around_transport.empty()) {
      report.warnings.push_back(concat(wanted.enforce ? "its packages are refused" : "it may go unchecked",
                                       " until the URI has spx+ at ", join(suite.around_transport, ", ")));
    } else if (!suite.around_transport.empty() && !suite.through_transport.empty()) {
      report.warnings.push_back(
          concat("spx+ was missing at ", join(suite.around_transport, ", "),
                 "; if configuration management writes that entry, put spx+ into its copy"));
    }
  }
}

} // namespace

EnrolmentReport enable(const Config& config, const Enrolment& given, OpenTerms open, bool edit_sources) {
  const TrustStore store = TrustStore::read(config.store_path());
  const SuiteAddress any_suite{given.repository, "/"};
  static_cast<void>(Authority(config, given, any_suite, store));
  const Descriptor lock = Lists(config).lock();
  const Enrolments existing(config);
  const Enrolment wanted = with_inherited_terms(given, open, existing);
  const std::vector<SourceFile> files = read_source_files(config);
  const std::vector<ConfiguredSuite> suites = configured_suites(files);
  const EntryFilter concerned = [&](const SourceEntry& entry) {
    return std::ranges::any_of(entry.suites,
                               [&](const std::string& suite) { return wanted.covers({entry.uri, suite}); });
  };
  if (edit_sources) {
    if (std::ranges::none_of(suites,
                             [&](const ConfiguredSuite& suite) { return wanted.covers(suite.address); })) {
      throw no_such_source(wanted, suites);
    }
    require_whole_entries(files, wanted, existing, concerned);
  }

  EnrolmentReport report;
  if (const std::optional<std::string> file = integrate(config)) {
    report_step(report, "wrote " + *file);
  }
  const bool replaces_all = has_only_flat_sources(suites, wanted.repository);
  write_enrolments(existing, wanted.repository,
                   replaces_all ? std::vector{wanted} : merged_enrolments(existing, wanted), report);
  if (edit_sources) {
    rewrite_sources(files, concerned, true, report);
  }
  if (wanted.enforce) {
    adopt_certificates(config, wanted, store, edit_sources, report);
    discard_unaccepted(config, suites, wanted, store, report);
  }
  add_advice(suites, wanted, edit_sources, report);
  return report;
}

EnrolmentReport disable(const Config& config, const std::optional<Uri>& repository) {
  const auto is_meant = [&](const Uri& uri) {
    return !repository || uri.identity() == repository->identity();
  };
  const Descriptor lock = Lists(config).lock();
  EnrolmentReport report;
  const std::vector<SourceFile> files = read_source_files(config);
  rewrite_sources(files, [&](const SourceEntry& entry) { return is_meant(entry.uri); }, false, report);

  std::map<std::string, std::pair<Uri, std::vector<Enrolment>>> remaining;
  const Enrolments existing(config);
  for (const Enrolment& enrolment : existing.all()) {
    if (is_meant(enrolment.repository)) {
      auto& [uri, overrides] =
          remaining.try_emplace(enrolment.repository.identity(), enrolment.repository, 0).first->second;
      if (enrolment.from_vendor) {
        overrides = {{.repository = uri, .enabled = false}};
      }
    }
  }
  for (const auto& [identity, rest] : remaining) {
    write_enrolments(Enrolments(config), rest.first, rest.second, report);
  }
  // This is the way out of a damaged store too, so that is no reason to fail.
  const std::optional<Error> problem = attempt([&] {
    if (exists(config.store_path())) {
      TrustStore::modify(config.store_path(), [&](TrustStore& store) {
        if (forget_ledgers(store, repository)) {
          report_step(report, "forgot which releases were accepted");
        }
      });
    }
  });
  if (problem) {
    report.warnings.push_back(problem->message());
  }
  if (requires_all(config)) {
    report.warnings.emplace_back("packages from sources that are not enrolled are refused until you run "
                                 "'spxsign apt policy --no-require-all'");
  }
  const auto is_its_suite = [&](const ConfiguredSuite& suite) { return is_meant(suite.address.repository); };
  if (repository && !report.changed && remaining.empty() &&
      std::ranges::none_of(configured_suites(files), is_its_suite)) {
    throw Error(Reason::usage, "is neither enrolled nor one of apt's sources",
                "'spxsign apt status' lists the sources")
        .about(repository->shown());
  }
  return report;
}

} // namespace spxsign::apt
