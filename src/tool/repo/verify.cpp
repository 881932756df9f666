// repo verify.
#include "core/base/text.hpp"
#include "repo/publish/contents.hpp"
#include "repo/publish/verification.hpp"
#include "tool/repo/commands.hpp"
#include "tool/repo/options.hpp"
#include "tool/trust/describe.hpp"
#include "tool/trust/trusted.hpp"

namespace spxsign {
namespace repo_verify_option {
constexpr Option deep{"--deep", "", "Also check every package and source file"};
constexpr Option partial{"--partial", "", "Pass over indexes that a partial mirror lacks"};
constexpr Option signatures{"--signatures", "DIR", "Take the signatures from what --output wrote"};
} // namespace repo_verify_option

namespace {

/// Names each bad file as it is found, and then fails as the worst of them does.
std::uint64_t verify_pool(const Invocation& call, const SuiteFolder& suite, const IndexFindings& findings) {
  std::uint64_t faults = 0;
  std::optional<Error> worst;
  const auto note_fault = [&](const Error& fault) {
    call.console().show(fault.message());
    ++faults;
    worst = worst && exit_status(worst->reason()) <= exit_status(fault.reason()) ? worst : fault;
  };
  const std::uint64_t files = check_pool(suite, findings.indexes, call.threads(), note_fault,
                                         [&](const Error& odd) { call.console().warn(odd.message()); });
  if (worst) {
    throw Error(worst->reason(),
                concat(faults, " of the ", count_of(files, "file"), " that its indexes list did not pass"),
                "sync the mirror again, or generate the metadata anew if they were meant to change");
  }
  return files;
}

void verify_one_suite(const Invocation& call, TrustSource& trust, const SuiteFolder& suite) {
  using namespace repo_verify_option;
  Console& console = call.console();
  const auto [release, path, verified, unsigned_paths] = verify_suite(
      suite, call.value(signatures).value_or(""),
      [&](const Signatures& found) { return trust.concerning(found); }, judging_time(call),
      [&](const Error& problem) { console.warn("ignoring " + problem.message()); });

  const IndexFindings findings = check_indexes(suite, release, call.threads());
  if (!findings.missing.empty() && !call.has(partial)) {
    throw Error(Reason::unreadable, findings.describe_missing(),
                "sync the mirror again, or give --partial if it is meant to lack some");
  }
  if (!findings.stale.empty()) {
    console.warn(concat(suite.folder, ": ", findings.describe_stale()));
  }
  for (const std::string& other : unsigned_paths) {
    console.warn(concat(suite.folder, ": it is not signed for dists/", other,
                        ", which leads to it too, so clients refuse it there"));
  }
  const bool is_deep = call.has(deep);
  const std::uint64_t files = is_deep ? verify_pool(call, suite, findings) : 0;

  console.succeed(suite.folder,
                  concat(suite.folder, ": good signature of ", release.names(), " from ",
                         format_time(release.date.value()), " by ", signers_text(verified), "; checked ",
                         count_of(findings.files_checked, "index file"),
                         is_deep ? " and " + count_of(files, "pool file") : ""),
                  release_details(release, path, release.date)
                      .set("signers", signer_fingerprints(verified))
                      .set("indexes", findings.files_checked)
                      .set("missing", findings.missing.size())
                      .set("files", is_deep ? std::optional(files) : std::nullopt));
}

void run_repo_verify(Invocation& call) {
  TrustSource trust(chosen_trust(call));
  const OperandSuites found(call);
  found.for_each([&](const SuiteFolder& suite) { verify_one_suite(call, trust, suite); });
  for (const std::string& root : found.passed_over) {
    call.console().warn(root + ": is another repository, and was not verified; name it too");
  }
}

} // namespace

Command repo_verify_command() {
  using namespace repo_verify_option;
  return {"repo verify", "PATH...", "Verify the releases and indexes of an apt repository",
          trust_options({deep, partial, signatures}), run_repo_verify};
}

} // namespace spxsign
