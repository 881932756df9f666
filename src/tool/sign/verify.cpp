// spxsign verify
#include "core/base/parallel.hpp"
#include "core/base/text.hpp"
#include "repo/debian/checksum_list.hpp"
#include "repo/debian/examine.hpp"
#include "repo/os/file/path.hpp"
#include "tool/cli/progress.hpp"
#include "tool/commands.hpp"
#include "tool/trust/describe.hpp"
#include "tool/trust/trusted.hpp"

#include <algorithm>

namespace spxsign {
namespace {

constexpr Option verify_signature{"-s,--signature", "SIG",
                                  "Read the signature from SIG (default: FILE.spxsig)"};
constexpr Option verify_expect{"--expect", "FIELD=VALUE", "Insist on this, such as Package=hello",
                               repeatable};
constexpr Option verify_any_name{"--any-name", "", "Accept a file that was signed under another name"};
constexpr Option verify_check{"--check", "",
                              "FILE is a SHA256SUMS, .changes or .dsc: check what it lists too"};
constexpr Option verify_ignore_missing{"--ignore-missing", "",
                                       "With --check: pass over listed files that are not there"};

/// Results are printed after this many files, which bounds the memory that they take.
constexpr std::size_t files_per_report = 1024;

struct Verdict {
  std::string line;
  Json details;
};

Verdict verdict_of(const std::string& path, const Verified& verified) {
  const PublicKey& key = verified.signings().front().key;
  const Statement& statement = verified.signings().front().block.statement;
  Json details;
  details.set("trust", verified.entry().name)
      .set("key", to_hex(key.fingerprint()))
      .set("signers", signer_fingerprints(verified));
  details.set("algorithm", key.scheme().name)
      .set("kind", kind_name(statement.kind))
      .set("name", statement.name);
  details.set("size", statement.digests.size).set("sha256", to_hex(statement.digests.sha256));
  if (const std::optional<PackageIdentity>& package = statement.package) {
    details.set("package", package->name)
        .set("version", package->version)
        .set("architecture", package->architecture);
  }
  details.set("created", statement.created)
      .set("expires", statement.expires)
      .set("comment", statement.comment);
  return {concat(path, ": good signature by ", signers_text(verified), ", trusted as ", verified.entry().name,
                 statement.package
                     ? concat("; package ", statement.package->name, ' ', statement.package->version)
                     : "",
                 statement.comment ? "; comment: " + *statement.comment : ""),
          details};
}

std::vector<Expectation> chosen_expectations(const Invocation& invocation) {
  std::vector<Expectation> expectations;
  for (const std::string& text : invocation.values(verify_expect)) {
    const std::optional<Expectation> expectation = Expectation::parse(text);
    if (!expectation) {
      throw usage_error(concat("--expect takes FIELD=VALUE, not \"", text, '"'),
                        "for example --expect Package=hello");
    }
    expectations.push_back(*expectation);
  }
  return expectations;
}

std::vector<Listing> files_to_check(const Invocation& invocation, const std::string& path,
                                    ChecksumList list) {
  if (list.other_lines > 0) {
    invocation.console().warn(concat(path, ": passing over ", count_of(list.other_lines, "line"),
                                     " without a SHA-256 or SHA-512 and a name, from line ",
                                     list.first_other_line));
  }
  if (invocation.has(verify_ignore_missing)) {
    const std::string folder = directory_of(path);
    std::erase_if(list.files, [&](const Listing& file) { return !exists(join_path(folder, file.path)); });
    if (list.files.empty()) {
      throw Error(Reason::unreadable, "none of the files that it lists is there",
                  "put them in the list's folder, under the names that it gives");
    }
  }
  return std::move(list.files);
}

class VerifyingRun {
public:
  explicit VerifyingRun(Invocation& invocation)
      : invocation_(invocation), expectations_(chosen_expectations(invocation)),
        time_(judging_time(invocation)), trusted_(chosen_trust(invocation)) {}

  void verify_files(const std::vector<std::string>& paths) {
    report_each(paths, [&](std::size_t i, Progress& progress) {
      const InputFile file(paths[i]);
      return verdict_of(paths[i], judge(gather(file, progress.reading(file.size(), paths.size()))));
    });
  }

  void verify_list(const std::string& path) {
    Buffer text;
    const Evidence list = gather(InputFile(path), [&](ByteView piece) {
      if (piece.size() > checksum_list_limit - text.size()) {
        throw over_limit("a checksum list", checksum_list_limit);
      }
      append(text, piece);
    });
    const Verdict verdict = verdict_of(path, judge(list));
    const std::vector<Listing> entries = files_to_check(invocation_, path, parse_checksum_list(text));
    invocation_.console().succeed(path, verdict.line, verdict.details);

    std::vector<std::string> paths;
    paths.reserve(entries.size());
    for (const Listing& entry : entries) {
      paths.push_back(join_path(directory_of(path), entry.path));
    }
    const bool keep_package = has_package_scope(list.trust);
    report_each(paths, [&](std::size_t i, Progress& progress) {
      const InputFile file = open_listed(directory_of(path), entries[i]);
      const Subject found = examine_file(
          file, {entries[i].sha512.has_value(), keep_package, progress.reading(file.size(), paths.size())});
      require_as_listed(entries[i], found.digests);
      Subject subject = list.subject;
      subject.listed = found.observed;
      decide(list.trust, subject, list.signatures, time_, &memo_);
      return Verdict{paths[i] + ": matches the list",
                     Json().set("list", path).set("sha256", to_hex(found.digests.sha256))};
    });
  }

private:
  struct Evidence {
    Signatures signatures;
    Trust trust;
    Subject subject;
  };

  Evidence gather(const InputFile& file, const Sink& watch) {
    const std::optional<std::string> named = invocation_.value(verify_signature);
    Signatures signatures = named ? read_signatures(*named) : read_signatures_beside(file.path());
    Trust trust = trusted_.concerning(signatures);
    Subject subject = examine_file(
        file, {signatures.need_sha512(), !expectations_.empty() || has_package_scope(trust), watch});
    subject.any_name = invocation_.has(verify_any_name);
    subject.expectations = expectations_;
    return {std::move(signatures), std::move(trust), std::move(subject)};
  }

  Verified judge(const Evidence& evidence) {
    return decide(evidence.trust, evidence.subject, evidence.signatures, time_, &memo_);
  }

  /// Checks on all threads, and reports in order.
  void report_each(const std::vector<std::string>& paths,
                   const std::function<Verdict(std::size_t, Progress&)>& check) {
    Console& console = invocation_.console();
    Progress progress(console, "Verifying");
    for (std::size_t first = 0; first < paths.size(); first += files_per_report) {
      std::vector<Verdict> verdicts(std::min(files_per_report, paths.size() - first));
      std::vector<std::optional<Error>> failures(verdicts.size());
      parallel_for(verdicts.size(), invocation_.threads(), [&](std::size_t i) {
        failures[i] = attempt([&] { verdicts[i] = check(first + i, progress); });
      });
      progress.erase();
      for (std::size_t i = 0; i < verdicts.size(); ++i) {
        failures[i] ? console.fail(*failures[i], paths[first + i])
                    : console.succeed(paths[first + i], verdicts[i].line, verdicts[i].details);
      }
    }
  }

  Invocation& invocation_;
  const std::vector<Expectation> expectations_;
  const Time time_;
  TrustSource trusted_;
  SignatureMemo memo_;
};

void run_verify(Invocation& invocation) {
  const std::vector<std::string> paths = without_their_signatures(invocation.operands());
  if (paths.size() > 1 && invocation.has(verify_signature)) {
    throw usage_error("-s is for one file only");
  }
  if (std::ranges::count(paths, standard_stream) > 0 &&
      invocation.value(verify_signature).value_or("-") == standard_stream) {
    throw usage_error("standard input has no signature file beside it", "name one with -s");
  }
  if (invocation.has(verify_ignore_missing) && !invocation.has(verify_check)) {
    throw usage_error("--ignore-missing is for the files of a list", "give --check too");
  }
  VerifyingRun run(invocation);
  if (!invocation.has(verify_check)) {
    run.verify_files(paths);
    return;
  }
  for (const std::string& path : paths) {
    if (const std::optional<Error> failure = attempt([&] { run.verify_list(path); })) {
      invocation.console().fail(*failure, path);
    }
  }
}

} // namespace

std::vector<Command> verify_commands() {
  return {
      {"verify", "FILE...", "Check files against their signatures",
       trust_options({verify_signature, verify_expect, verify_any_name, verify_check, verify_ignore_missing}),
       run_verify}};
}

} // namespace spxsign
