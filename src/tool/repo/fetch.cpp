// repo fetch.
#include "core/base/text.hpp"
#include "repo/apt/live/mirror_completion.hpp"
#include "tool/repo/commands.hpp"
#include "tool/repo/live.hpp"
#include "tool/repo/options.hpp"
#include "tool/trust/describe.hpp"
#include "tool/trust/signers.hpp"
#include "tool/trust/trusted.hpp"

namespace spxsign {
namespace {

constexpr Option mirror_option{"--output", "DIR", "The mirror to complete: the folder that holds dists/"};

void report_completion(Console& console, const apt::CompletedSuite& done) {
  const Release& release = done.good.release;
  console.succeed(done.folder,
                  concat(done.folder, ": ", done.changed ? "fetched" : "has", " a good signature of ",
                         release.names(), " from ", format_time(release.date.value()), " by ",
                         signers_text(done.good.verified), "; checked ",
                         count_of(done.indexes.files_checked, "index file")),
                  release_details(release, done.good.path, release.date)
                      .set("signers", signer_fingerprints(done.good.verified))
                      .set("indexes", done.indexes.files_checked)
                      .set("missing", done.indexes.missing.size())
                      .set("changed", done.changed));
}

void run_repo_fetch(Invocation& call) {
  const std::string mirror = call.required(mirror_option);
  static_cast<void>(call.required(live_option::suite));
  if (mirror.empty()) {
    throw usage_error("--output names no folder");
  }
  TrustSource source(chosen_trust(call));
  const apt::LiveTerms terms{[&](const Signatures& found) { return source.concerning(found); },
                             call.value(live_option::origin), judging_time(call)};
  for_each_live_suite(call, std::nullopt, [&](apt::LiveSuite& live) {
    report_completion(call.console(), apt::complete_mirror(live, mirror, terms, call.threads()));
  });
}

} // namespace

Command repo_fetch_command() {
  return {"repo fetch", "URI", "Put verified signatures into a mirror that another tool made",
          trust_options({live_option::suite, mirror_option, live_option::origin}), run_repo_fetch};
}

} // namespace spxsign
