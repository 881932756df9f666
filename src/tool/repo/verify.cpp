// repo verify.
#include "core/base/text.hpp"
#include "core/trust/release_rules.hpp"
#include "repo/apt/model/clock.hpp"
#include "repo/os/file/path.hpp"
#include "repo/publish/contents.hpp"
#include "repo/publish/verification.hpp"
#include "tool/repo/commands.hpp"
#include "tool/repo/live.hpp"
#include "tool/repo/options.hpp"
#include "tool/trust/describe.hpp"
#include "tool/trust/signers.hpp"
#include "tool/trust/trusted.hpp"

namespace spxsign {
namespace repo_verify_option {
constexpr Option deep{"--deep", "", "Also check every package and source file"};
constexpr Option partial{"--partial", "", "Pass over indexes that a partial mirror lacks"};
constexpr Option signatures{"--signatures", "PLACE", "Take the signatures from what --output wrote"};
} // namespace repo_verify_option

namespace {

using ErrorReport = std::function<void(const Error&)>;

/// How the files of one suite are checked, whether they are on disk or on a server.
struct ContentChecks {
  std::function<IndexFindings()> indexes;
  std::function<std::uint64_t(const IndexFindings&, const ErrorReport& fault, const ErrorReport& passed_over)>
      pool;
};

/// Names each bad file as it is found, and then fails as the worst of them does.
std::uint64_t verify_pool(const Invocation& call, const ContentChecks& checks,
                          const IndexFindings& findings) {
  std::uint64_t faults = 0;
  std::optional<Error> worst;
  const auto note_fault = [&](const Error& fault) {
    call.console().show(fault.message());
    ++faults;
    worst = worst && exit_status(worst->reason()) <= exit_status(fault.reason()) ? worst : fault;
  };
  const std::uint64_t files =
      checks.pool(findings, note_fault, [&](const Error& odd) { call.console().warn(odd.message()); });
  if (worst) {
    throw Error(worst->reason(),
                concat(faults, " of the ", count_of(files, "file"), " that its indexes list did not pass"),
                "sync the mirror again, or generate the metadata anew if they were meant to change");
  }
  return files;
}

void verify_contents(const Invocation& call, const std::string& name, const VerifiedRelease& good,
                     const ContentChecks& checks) {
  using namespace repo_verify_option;
  const auto& [release, path, verified, unsigned_paths] = good;
  Console& console = call.console();
  const IndexFindings findings = checks.indexes();
  if (!findings.missing.empty() && !call.has(partial)) {
    throw Error(Reason::unreadable, findings.describe_missing(),
                "sync the mirror again, or give --partial if it is meant to lack some");
  }
  if (!findings.stale.empty()) {
    console.warn(concat(name, ": ", findings.describe_stale()));
  }
  for (const std::string& other : unsigned_paths) {
    console.warn(concat(name, ": it is not signed for dists/", other,
                        ", so clients that ask for that suite refuse it"));
  }
  const bool is_deep = call.has(deep);
  const std::uint64_t files = is_deep ? verify_pool(call, checks, findings) : 0;

  console.succeed(name,
                  concat(name, ": good signature of ", release.names(), " from ",
                         format_time(release.date.value()), " by ", signers_text(verified), "; checked ",
                         count_of(findings.files_checked, "index file"),
                         is_deep ? " and " + count_of(files, "pool file") : "", logged_text(verified)),
                  release_details(release, path, release.date)
                      .set("signers", signer_fingerprints(verified))
                      .set("indexes", findings.files_checked)
                      .set("missing", findings.missing.size())
                      .set("files", is_deep ? std::optional(files) : std::nullopt)
                      .merge(logged_json(verified)));
}

/// A machine whose apt is told not to go by its clock, for any source of this suite, is judged so here too.
std::optional<Seconds> allowed_by_apt(const Release& release, const std::string& path) {
  const std::optional<apt::Config> config = apt::Config::if_installed();
  if (!config) {
    return clock_tolerance;
  }
  const apt::ClockRule rule(*config, [&](const apt::SuiteAddress& source) {
    return path.empty() ? source.is_flat() : source.suite == path;
  });
  return rule.most_ahead(release.fields().get("Label"), clock_tolerance);
}

void verify_folder(const Invocation& call, const TrustLookup& trust, const SuiteFolder& folder) {
  const VerifiedRelease good = verify_suite(
      folder, call.value(repo_verify_option::signatures).value_or(""), trust, judging_time(call),
      allowed_by_apt, [&](const Error& problem) { call.console().warn("ignoring " + problem.message()); });
  verify_contents(call, folder.folder, good,
                  {[&] { return check_indexes(folder, good.release, call.threads()); },
                   [&](const IndexFindings& found, const ErrorReport& fault, const ErrorReport& passed_over) {
                     return check_pool(folder, found.indexes, call.threads(), fault, passed_over);
                   }});
}

std::optional<apt::Uri> signatures_uri(const Invocation& call) {
  const std::optional<std::string> place = call.value(repo_verify_option::signatures);
  if (!place) {
    return std::nullopt;
  }
  return is_uri(*place) ? fetchable_uri(*place)
                        : apt::Uri{.scheme = "file", .path = apt::quote(real_path(*place))};
}

void verify_live(const Invocation& call, const TrustLookup& trust) {
  const apt::LiveTerms terms{trust, call.value(live_option::origin), judging_time(call)};
  for_each_live_suite(call, signatures_uri(call), [&](apt::LiveSuite& live) {
    const VerifiedRelease good = live.verify(terms);
    verify_contents(
        call, apt::live_name(live.address()), good,
        {[&] { return live.check_indexes(good.release); },
         [&](const IndexFindings& found, const ErrorReport& fault, const ErrorReport& passed_over) {
           return live.check_pool(found.indexes, fault, passed_over);
         }});
  });
}

void run_repo_verify(Invocation& call) {
  TrustSource source(chosen_trust(call));
  const TrustLookup trust = [&](const Signatures& signatures) { return source.concerning(signatures); };
  if (names_live_suites(call)) {
    verify_live(call, trust);
    return;
  }
  const OperandSuites found(call);
  found.for_each([&](const SuiteFolder& folder) { verify_folder(call, trust, folder); });
  for (const std::string& root : found.passed_over) {
    call.console().warn(root + ": is another repository, and was not verified; name it too");
  }
}

} // namespace

Command repo_verify_command() {
  using namespace repo_verify_option;
  return {"repo verify", "PATH|URI...", "Verify the releases and indexes of an apt repository",
          trust_options({deep, partial, signatures, live_option::suite, live_option::origin}),
          run_repo_verify};
}

} // namespace spxsign
