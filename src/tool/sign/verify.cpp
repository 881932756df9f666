#include "core/base/failure.hpp"
#include "core/base/parallel.hpp"
#include "core/base/text.hpp"
#include "repo/debian/checksum_list.hpp"
#include "repo/debian/examine.hpp"
#include "repo/os/file/path.hpp"
#include "tool/cli/progress.hpp"
#include "tool/trust/signers.hpp"
#include "tool/trust/trusted.hpp"

#include <algorithm>

#include <malloc.h>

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

/// A thread checks this many signatures side by side.
constexpr std::size_t files_together = 16;
/// Results are printed after this many files for each thread, which bounds the memory that they take.
constexpr std::size_t files_per_report = 4 * files_together;
/// A larger signature file is read only when its turn comes.
constexpr std::size_t read_ahead_limit = 128 * kib;

struct Verdict {
  std::string line;
  Json details;
};

Json verdict_json(const Verified& verified) {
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
      .set("comment", statement.comment)
      .merge(logged_json(verified));
  return details;
}

Verdict verdict_of(const Console& console, const std::string& path, const Verified& verified) {
  if (console.is_json()) {
    return {"", verdict_json(verified)};
  }
  const Statement& statement = verified.signings().front().block.statement;
  return {concat(
      path, ": good signature by ", signers_text(verified), ", trusted as ", verified.entry().name,
      statement.package ? concat("; package ", statement.package->name, ' ', statement.package->version) : "",
      logged_text(verified), statement.comment ? "; comment: " + *statement.comment : "")};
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
    // Or the memory of each report's signatures would go back to the kernel, only to be asked for again.
    ::mallopt(M_TRIM_THRESHOLD, 32 * mib);
    std::vector<SharedSignatures> ahead(paths.size());
    const auto check = [&](std::size_t i, Progress& progress) {
      const InputFile file(paths[i]);
      const Sink watch = progress.reading(file.size(), paths.size());
      return verdict_of(invocation_.console(), paths[i], judge(gather(file, watch, std::move(ahead[i]))));
    };
    report_each(paths, check, [&](std::size_t first, std::size_t count) {
      memo_.forget_checked();
      const std::size_t threads = std::min<std::size_t>(invocation_.threads(), count);
      const std::size_t groups = paths.size() == 1 ? 0 : std::max(threads, count / files_together);
      parallel_for(groups, invocation_.threads(), [&](std::size_t group) {
        const std::size_t begin = first + count * group / groups;
        const std::size_t size = first + count * (group + 1) / groups - begin;
        read_ahead(std::span(paths).subspan(begin, size), std::span(ahead).subspan(begin, size));
      });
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
    const Verdict verdict = verdict_of(invocation_.console(), path, judge(list));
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
      decide(list.trust, subject, *list.signatures, time_, &memo_);
      return Verdict{paths[i] + ": matches the list",
                     Json().set("list", path).set("sha256", to_hex(found.digests.sha256))};
    });
  }

private:
  using SharedSignatures = std::shared_ptr<const Signatures>;

  struct Evidence {
    SharedSignatures signatures;
    Trust trust;
    Subject subject;
  };

  /// This only saves time. A file that cannot be read here is read again at its turn, and reported then.
  void read_ahead(std::span<const std::string> paths, std::span<SharedSignatures> found) {
    std::map<const PublicKey*, std::vector<std::shared_ptr<const Block>>> by_key;
    for (std::size_t i = 0; i < paths.size(); ++i) {
      best_effort([&] {
        const InputFile file = InputFile::regular(concat(paths[i], signature_suffix));
        if (file.size() > read_ahead_limit) {
          return;
        }
        found[i] = std::make_shared<Signatures>(read_signatures(file));
        const Trust trust = trusted_.concerning(*found[i]); // The source keeps its entries alive.
        for (const auto& entry : trust.entries) {
          for (const Block& block : found[i]->blocks) {
            if (!block.statement.leaf && entry->mentions(block.statement.key)) {
              by_key[&signing_key(trust, *entry, block.statement.key)].emplace_back(found[i], &block);
            }
          }
        }
      });
    }
    for (auto& [key, blocks] : by_key) {
      memo_.check_together(std::move(blocks), *key);
    }
  }

  Evidence gather(const InputFile& file, const Sink& watch, SharedSignatures signatures = {}) {
    if (!signatures) {
      const std::optional<std::string> named = invocation_.value(verify_signature);
      signatures =
          std::make_shared<Signatures>(named ? read_signatures(*named) : read_signatures_beside(file.path()));
    }
    Trust trust = trusted_.concerning(*signatures);
    Subject subject = examine_file(
        file, {signatures->need_sha512(), !expectations_.empty() || has_package_scope(trust), watch});
    subject.any_name = invocation_.has(verify_any_name);
    subject.expectations = expectations_;
    return {std::move(signatures), std::move(trust), std::move(subject)};
  }

  Verified judge(const Evidence& evidence) {
    return decide(evidence.trust, evidence.subject, *evidence.signatures, time_, &memo_);
  }

  /// Checks on all threads, and reports in order. `prepare` is told which files come next.
  void report_each(const std::vector<std::string>& paths,
                   const std::function<Verdict(std::size_t, Progress&)>& check,
                   const std::function<void(std::size_t first, std::size_t count)>& prepare = {}) {
    Console& console = invocation_.console();
    Progress progress(console, "Verifying");
    const std::size_t step = files_per_report * std::min(invocation_.threads(), 16U);
    for (std::size_t first = 0; first < paths.size(); first += step) {
      std::vector<Verdict> verdicts(std::min(step, paths.size() - first));
      if (prepare) {
        prepare(first, verdicts.size());
      }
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
