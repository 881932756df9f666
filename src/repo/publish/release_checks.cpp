#include "repo/publish/release_checks.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/format/release/listed_files.hpp"
#include "core/format/release/place.hpp"
#include "core/trust/release_rules.hpp"
#include "repo/os/file/path.hpp"
#include "repo/publish/contents.hpp"

#include <algorithm>

namespace spxsign {
namespace {

constexpr std::string_view date_form = "write it as 'date -Ru' does";

void check_what_apt_refuses(const Stanza& fields, Advice& advice) {
  if (const std::string_view until = fields.get("Valid-Until"); !until.empty() && !apt_reads_date(until)) {
    advice.lock_out(Reason::expired, "apt", concat("its Valid-Until, \"", until, "\", is no date in UTC"),
                    std::string(date_form));
  }
  if (fields.unfinished) {
    advice.lock_out(Reason::unexpected, "apt", "it ends in a line that has no colon", "remove that line");
  }
  for (const std::string_view name : {"MD5Sum", "SHA1"}) {
    if (split(fields.get(name)).size() % 3 != 0) {
      advice.lock_out(Reason::unexpected, "apt",
                      concat("its ", name, " has a line that is not a digest, a size and a path"),
                      "generate it again, and list no file with a space in its name");
    }
  }
}

/// Who names the file Release may have forgotten the InRelease beside it, which is the one that apt asks for.
void check_inline_twin(const Proposal& proposal, Advice& advice) {
  const std::string& named = proposal.suite.release_files.front();
  const std::string twin = join_path(directory_of(named), "InRelease");
  if (base_name(named) == "Release" && exists(twin) &&
      input_failure_of([&] { read_release({.release_files = {twin, named}}); })) {
    advice.lock_out(Reason::unexpected, "apt", "its InRelease holds another release",
                    "make InRelease from the Release again, or remove it");
  }
}

/// What apt takes but spxsign 0.1.0 does not.
std::vector<std::string> find_oddities(const Release& release, const Stanza& fields) {
  std::vector<std::string> found;
  if (fields.odd_line) {
    found.push_back(
        concat("its line ", *fields.odd_line, " is no field, which hides the next field from apt"));
  }
  if (const std::optional<std::string_view> name = fields.repeated_name()) {
    found.push_back(concat("it has the field ", name->substr(0, 80), " twice, and apt reads the last"));
  }
  const std::string lines = '\n' + release.text;
  if (lines.find("\n\n") != std::string::npos || lines.find("\n \n") != std::string::npos) {
    found.emplace_back("it has an empty line");
  }
  if (lines.find("\n#") != std::string::npos || lines.find("\n-") != std::string::npos) {
    found.emplace_back("it has a line that starts with # or a dash");
  }
  if (const auto flaw = failure_among({Reason::malformed}, [&] {
        return parse_listed_files(fields.get("SHA256"), fields.get("SHA512"));
      })) {
    found.push_back(flaw->cause());
  }
  if (!release.date) {
    found.emplace_back("it has no Date that can be read, so the time of signing stands in for that");
  } else if (!glob_matches("???, * ??? ???? *", fields.get("Date"))) {
    found.push_back(concat("its Date has a rare form (", date_form, ')'));
  }
  return found;
}

/// A countersigner has no other record of how far the archive had come.
void require_sound_record(const std::string& folder, const std::vector<Block>& record) {
  const std::string path = join_path(folder, release_signature_name);
  if (exists(path) &&
      std::ranges::none_of(record, [](const Block& block) { return block.statement.date.has_value(); })) {
    throw Error(Reason::unreadable,
                concat(path, " is damaged, so an older release cannot be told from a newer"),
                concat("copy the newest file in ", digest_folder_name,
                       "/ over it, or remove it if this release is known to be current"));
  }
}

/// A signature of 0.1.0 does not name it, but the release that it is about may still lie beside a staged one.
std::optional<std::string> signed_origin(const SuiteFolder& suite, const Statement& statement) {
  if (const std::optional<ReleasePlace> place = ReleasePlace::of(statement)) {
    return place->origin;
  }
  std::optional<std::string> origin;
  for (const std::string_view name : {"InRelease", "Release"}) {
    input_failure_of([&] {
      const Release old = Release::parse(read_release_file(join_path(suite.folder, name)));
      origin = old.digest == statement.digests.sha256 ? old.origin : origin;
    });
  }
  return origin;
}

std::optional<Time> latest_date(const std::vector<Block>& blocks) {
  std::optional<Time> latest;
  for (const Block& block : blocks) {
    latest = std::max(latest, block.statement.date);
  }
  return latest;
}

} // namespace

void check_fields(const Proposal& proposal, Advice& advice) {
  const Release& release = proposal.release;
  if (has_expired(release.valid_until, proposal.now)) {
    throw Error(Reason::expired, "its Valid-Until was " + format_time(*release.valid_until),
                "generate it again, or sync the mirror");
  }
  const Stanza fields = release.fields();
  check_what_apt_refuses(fields, advice);
  if (release.origin.empty()) {
    advice.cautions.emplace_back(
        "it has no Origin, so clients cannot tell it from other repositories under this key");
  }
  if (const std::vector<std::string> oddities = find_oddities(release, fields); !oddities.empty()) {
    advice.cautions.push_back(concat(join(oddities, "; "), "; only clients newer than 0.1.0 take that"));
  }
  for (const std::string& path : proposal.paths) {
    if (!path.empty() && !release.is_called(path)) {
      advice.cautions.push_back(concat("it is signed for dists/", path,
                                       ", which is neither its Suite nor its "
                                       "Codename; only clients newer than 0.1.0 take it there"));
    }
  }
}

void check_contents(const Proposal& proposal, Advice& advice) {
  if (proposal.release.files().empty()) {
    throw Error(Reason::malformed, "lists no file by SHA-256 or SHA-512, so a signature would cover nothing",
                "generate it again with SHA-256 digests");
  }
  check_inline_twin(proposal, advice);
  const IndexFindings findings = check_indexes(proposal.suite, proposal.release, proposal.options.threads);
  if (proposal.is_countersigning()) {
    return; // Who countersigns need not hold the archive.
  }
  if (findings.indexes.empty()) {
    throw Error(Reason::unreadable,
                "none of the Packages or Sources files that it lists by SHA-256 or SHA-512 is there",
                "sign the repository itself, or countersign with --output");
  }
  if (!findings.missing.empty()) {
    advice.cautions.push_back(findings.describe_missing());
  }
  if (!findings.stale.empty()) {
    advice.cautions.push_back(findings.describe_stale());
  }
}

Time date_to_sign(const Proposal& proposal, const std::string& folder) {
  const Release& release = proposal.release;
  if (release.date) {
    return *release.date;
  }
  const std::vector<Block> record = last_signed(folder);
  // A release keeps its date when it is signed again. A publisher may go back to an earlier text, which then
  // gets a new date; a countersigner who meets one has met a rollback.
  const bool is_current = !record.empty() && record.front().statement.digests.sha256 == release.digest;
  if (is_current || proposal.is_countersigning()) {
    if (const std::optional<Time> date =
            latest_date(is_current ? record : signed_earlier(folder, release.digest))) {
      return *date;
    }
  }
  return std::max(proposal.now, latest_date(record).value_or(Time{}) + 1);
}

void check_history(const Proposal& proposal, const std::string& folder, Advice& advice) {
  const std::vector<Block> record = last_signed(folder);
  if (proposal.is_countersigning()) {
    require_sound_record(folder, record);
  }
  const ReleaseMark mark{date_to_sign(proposal, folder), proposal.release.digest};
  const std::optional<Error> problem = refusal_of([&] {
    require_not_future(mark.date, proposal.now);
    for (const Block& block : record) {
      require_succession({block.statement.date.value_or(Time{}), block.statement.digests.sha256}, mark);
    }
  });
  // A publisher's own release is the publisher's affair: a script may well export twice in one second.
  if (problem && proposal.is_countersigning()) {
    throw Error(*problem);
  }
  if (problem) {
    advice.lock_out(problem->reason(),
                    problem->reason() == Reason::future ? "clients" : "clients that took the last release",
                    problem->cause(), "check the clock, and generate it again with a later Date");
  }
  if (const std::optional<Seconds>& most = proposal.options.max_age;
      most && proposal.now - mark.date > *most) {
    throw Error(Reason::stale,
                concat("the archive has stopped moving: its release is of ", format_time(mark.date),
                       ", more than ", describe_span(*most), " ago"),
                "see whether the mirror still syncs; if the archive really is that quiet, raise --max-age");
  }
  for (const Block& block : record) {
    if (const std::optional<std::string> origin = signed_origin(proposal.suite, block.statement);
        origin && origin != proposal.release.origin) {
      advice.lock_out(
          Reason::origin, "every enrolled client",
          concat("its Origin has changed from \"", *origin, "\" to \"", proposal.release.origin, '"'),
          "put the old Origin back, or have each client run 'spxsign apt enable' with the new one");
    }
  }
}

void check_lifetime(const Proposal& proposal, Time expires, Advice& advice) {
  // Where both are set to one span, they differ by the time between generating and signing.
  const Seconds slack = std::min(hour, (expires - proposal.now) / 10);
  if (const std::optional<Time> until = proposal.release.valid_until; until && *until + slack < expires) {
    advice.lock_out(Reason::expiring, concat("from ", format_time(*until), ", every client"),
                    concat("its Valid-Until cuts --expires short, to ", describe_span(*until - proposal.now)),
                    "signing again does not extend that, so generate the Release again before then");
  }
}

} // namespace spxsign
