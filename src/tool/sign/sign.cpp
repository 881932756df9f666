// spxsign sign
#include "core/base/failure.hpp"
#include "core/base/parallel.hpp"
#include "core/base/text.hpp"
#include "core/format/document/identify.hpp"
#include "core/format/request/message.hpp"
#include "core/format/statement/signature_writing.hpp"
#include "repo/os/file/output.hpp"
#include "repo/os/file/place.hpp"
#include "repo/signing/describe.hpp"
#include "repo/signing/file_contents.hpp"
#include "repo/signing/operands.hpp"
#include "repo/signing/overwrite.hpp"
#include "repo/signing/tree_list.hpp"
#include "repo/signing/write.hpp"
#include "tool/cli/progress.hpp"
#include "tool/commands.hpp"
#include "tool/key/unlock.hpp"
#include "tool/sign/logging.hpp"
#include "tool/sign/revoked.hpp"

#include <algorithm>
#include <climits>
#include <map>
#include <tuple>

namespace spxsign {
namespace {

constexpr Option sign_output{"-o,--output", "SIG", "Write the signature to SIG (default: FILE.spxsig)"};
constexpr Option sign_name{"--name", "NAME", "Sign the file under this name"};
constexpr Option sign_armor{"--armor", "", "Write the signature as text"};
constexpr Option sign_append{"--append", "", "Keep other keys' signatures in the signature file"};
constexpr Option sign_batch{"--batch", "", "Make one signature for all the files; each still verifies alone"};
constexpr Option sign_list{"--list", "LIST",
                           "Write a sha256sum list of the files and folders, and sign just that"};
constexpr Option sign_comment{"--comment", "TEXT", "Sign this remark too"};
constexpr Option sign_expires{"--expires", "TIME", "Make the signature void from then on, or 'never'"};
constexpr Option sign_deterministic{"--deterministic", "", "Use no fresh randomness"};
constexpr Option sign_once{"--no-redundancy", "",
                           "Compute each signature once, at the risk that a fault leaks the key"};

/// Without --batch or --log, this many signatures wait in memory to be written together.
constexpr std::size_t signatures_per_write = 256;
static_assert(signatures_per_write <= most_served_signatures);

/// Kept small, since --files-from may name a million files.
struct SigningJob {
  std::string path;
  /// Names no file if it is about `path`, so that jobs that failed alike can share it.
  std::shared_ptr<const Error> failure;
};

/// A job whose file could be read.
struct SoundJob {
  SigningJob* job = nullptr;
  std::optional<FileStamp> stamp;
  /// As the signature has it, once that is made.
  std::optional<Time> expires;
};

std::string output_for(const Invocation& invocation, const std::string& path) {
  return invocation.value(sign_output)
      .value_or(path == standard_stream ? path : concat(path, signature_suffix));
}

std::vector<SigningJob> plan_jobs(const Invocation& invocation, const KeySource& key) {
  invocation.at_most_one_of({sign_list, sign_name});
  const std::optional<std::string> list = invocation.value(sign_list);
  if (list) {
    require_place_for_list(*list);
  }
  std::vector<std::string> paths = list ? std::vector{*list} : distinct_files(invocation.operands());
  if (paths.size() > 1 && (invocation.has(sign_output) || invocation.has(sign_name))) {
    throw usage_error("-o and --name are for one file only");
  }
  if (std::ranges::count(paths, standard_stream) > 0 && !invocation.has(sign_name)) {
    throw usage_error("standard input has no name to sign", "give one with --name");
  }
  const std::string output = output_for(invocation, paths.front());
  if (invocation.has(sign_output)) {
    require_place_for(output);
    require_other_file(output, {paths.front(), key.name()}, [&](std::string_view format, std::uint64_t) {
      return format == signature_type || output.ends_with(signature_suffix);
    });
  }
  if (output == standard_stream) {
    invocation.console().reserve_stdout();
  }
  // Reading a large folder would take longer than signing one file in it.
  if (paths.size() > 1 || invocation.has(sign_batch)) {
    clear_leftovers_beside(paths);
  }
  std::vector<SigningJob> jobs;
  jobs.reserve(paths.size());
  for (std::string& path : paths) {
    jobs.push_back({std::move(path)});
  }
  return jobs;
}

void require_room_for_suffix(const std::string& output) {
  if (base_name(output).size() > NAME_MAX) {
    throw Error(Reason::unwritable, "the name of its signature file would be too long",
                "name a shorter one with -o, and give that to 'spxsign verify' with -s");
  }
}

/// A signer names the file that it refused, which the line about that very file need not repeat.
Error without_repeated_name(const Error& error, const std::string& name) {
  std::string cause = error.cause();
  const std::string mention = concat(": ", name);
  if (const std::size_t at = cause.find(mention + ": "); is_refusal(error) && at != std::string::npos) {
    cause.erase(at, mention.size());
  }
  return Error(error.reason(), cause, error.hint()).about(error.file());
}

class SigningRun {
public:
  SigningRun(Invocation& invocation, const KeySource& key)
      : invocation_(invocation), key_(key), created_(invocation.created()),
        expires_(invocation.future_time_or_never(sign_expires)), comment_(invocation.value(sign_comment)),
        armor_(invocation.has(sign_armor) ? Armor::yes : Armor::no), log_(chosen_log(invocation)),
        jobs_(plan_jobs(invocation, key)) {}

  void run() {
    std::vector<Statement> statements =
        invocation_.has(sign_list) ? std::vector{describe_list()} : describe_all();
    if (!statements.empty()) {
      const bool batch = invocation_.has(sign_batch);
      const std::unique_ptr<Signer> signer =
          key_.signer({.redundancy = invocation_.has(sign_once) ? Redundancy::none : Redundancy::repeat,
                       .deterministic = invocation_.has(sign_deterministic)},
                      batch ? 1 : statements.size());
      Progress progress(invocation_.console(), "Signing");
      batch ? sign_as_batch(*signer, std::move(statements), progress)
            : sign_each(*signer, statements, progress);
    }
  }

  /// `stopped` is what ended the run early, and goes for every file that was not written by then.
  void report(const std::optional<Error>& stopped) const {
    Console& console = invocation_.console();
    const std::string fingerprint = to_hex(key_.public_key().fingerprint());
    std::size_t position = 0;
    for (const SigningJob& job : jobs_) {
      const bool sound = position < sound_.size() && sound_[position].job == &job;
      position += sound ? 1 : 0;
      if (job.failure) {
        console.fail(*job.failure, job.path);
      } else if (stopped && (!sound || position > finished_)) {
        console.fail(without_repeated_name(*stopped, signed_name(job.path)), job.path);
      } else {
        const std::string output = output_for(invocation_, job.path);
        const std::optional<Time> expires = sound_[position - 1].expires;
        console.succeed(job.path, result_line(job.path, output, expires),
                        Json()
                            .set("signature", output)
                            .set("key", fingerprint)
                            .set("expires", expires)
                            .set("changed", true));
      }
    }
  }

private:
  [[nodiscard]] std::string signed_name(const std::string& path) const {
    return invocation_.value(sign_name).value_or(base_name(path));
  }

  [[nodiscard]] std::string result_line(const std::string& path, const std::string& output,
                                        std::optional<Time> expires) const {
    const std::string term = expires                         ? ", valid until " + format_time(*expires)
                             : invocation_.has(sign_expires) ? ", never to expire"
                                                             : "";
    if (output == standard_stream) {
      return term.empty() ? "" : concat(path, ": signed", term);
    }
    return concat(path, ": signed in ", output, term);
  }

  void note_failure(SigningJob& job, const Error& error) {
    const Error shared =
        error.file() == job.path ? Error(error.reason(), error.cause(), error.hint()) : error;
    std::shared_ptr<const Error>& known = failures_[{shared.reason(), shared.message(), shared.hint()}];
    if (!known) {
      known = std::make_shared<const Error>(shared);
    }
    job.failure = known;
  }

  [[nodiscard]] Statement describe(SoundJob& sound, Progress& progress) const {
    const InputFile file(sound.job->path);
    require_room_for_suffix(output_for(invocation_, file.path()));
    sound.stamp = file.path() == standard_stream ? std::nullopt : file.stamp();
    Statement statement = describe_file(file, signed_name(file.path()), key_.public_key(), created_,
                                        progress.reading(file.size(), jobs_.size()));
    return with_terms(std::move(statement));
  }

  /// The list stays in memory until it is signed, so that a wrong passphrase leaves the earlier one in place.
  Statement describe_list() {
    const std::string& path = jobs_.front().path;
    Console& console = invocation_.console();
    const TreeList list(path, output_for(invocation_, path), invocation_.operands(),
                        [&](const std::string& warning) { console.warn(warning); });
    Progress progress(console, "Reading");
    list_ = list.text(invocation_.threads(), [&] { progress.add(1.0 / static_cast<double>(list.size())); });
    const PublicKey& key = key_.public_key();
    sound_.push_back({.job = &jobs_.front()});
    return with_terms(Statement::about(key, Kind::file, base_name(path),
                                       Digests::of(as_bytes(*list_), key.scheme().needs_sha512), created_));
  }

  [[nodiscard]] Statement with_terms(Statement statement) const {
    statement.expires = expires_;
    statement.comment = comment_;
    static_cast<void>(statement.text()); // One that is too long fails here, and alone.
    return statement;
  }

  /// The statements of the files that can be signed, whose jobs go into `sound_`.
  std::vector<Statement> describe_all() {
    Progress progress(invocation_.console(), "Reading");
    std::vector<Statement> statements;
    // Memory that is reserved costs nothing until it is used, whereas growing would need two copies.
    statements.reserve(jobs_.size());
    for (std::size_t first = 0; first < jobs_.size(); first += files_per_part) {
      const std::size_t count = std::min(files_per_part, jobs_.size() - first);
      std::vector<SoundJob> read(count);
      std::vector<Statement> described(count);
      std::vector<std::optional<Error>> failures(count);
      parallel_for(count, invocation_.threads(), [&](std::size_t i) {
        read[i].job = &jobs_[first + i];
        failures[i] = attempt([&] { described[i] = describe(read[i], progress); });
      });
      for (std::size_t i = 0; i < count; ++i) {
        if (failures[i]) {
          note_failure(*read[i].job, *failures[i]);
        } else {
          sound_.push_back(read[i]);
          statements.push_back(std::move(described[i]));
        }
      }
    }
    return statements;
  }

  /// For a signer that reads the files itself: those that are not finished yet.
  [[nodiscard]] Contents contents() const {
    return file_contents([this](std::size_t i) { return sound_[finished_ + i].job->path; }, list_);
  }

  void sign_as_batch(const Signer& signer, std::vector<Statement> statements, Progress& progress) {
    const BatchSignatures signature_of =
        logged(sound_.size(),
               signer.sign_batch(std::move(statements), created_, progress.watching(invocation_.engine()),
                                 contents()),
               progress);
    progress.set(0);
    write_next(sound_.size(), [&](std::size_t i) {
      progress.add(1.0 / static_cast<double>(sound_.size()));
      return signature_of(i);
    });
  }

  void sign_each(const Signer& signer, std::span<const Statement> statements, Progress& progress) {
    while (finished_ < statements.size()) {
      const std::size_t count =
          log_ ? statements.size() : std::min(signatures_per_write, statements.size() - finished_);
      Engine engine = invocation_.engine();
      engine.progress = [&](double done) {
        progress.set((static_cast<double>(finished_) + done * static_cast<double>(count)) /
                     static_cast<double>(statements.size()));
      };
      const std::vector<Block> blocks =
          signer.sign_each(statements.subspan(finished_, count), engine, contents());
      write_next(count, logged(count, [&](std::size_t i) { return blocks[i]; }, progress));
    }
  }

  BatchSignatures logged(std::size_t count, BatchSignatures signature, Progress& progress) const {
    if (log_) {
      progress.erase();
    }
    return with_proofs(invocation_.console(), log_, count, std::move(signature));
  }

  void write_next(std::size_t count, const std::function<Block(std::size_t)>& block) {
    const std::span<SoundJob> jobs = std::span(sound_).subspan(finished_, count);
    std::vector<std::string> outputs;
    for (const SoundJob& sound : jobs) {
      outputs.push_back(output_for(invocation_, sound.job->path));
    }
    if (list_) {
      write_file(jobs_.front().path, as_bytes(*list_));
    }
    // Minutes may have passed at a prompt or in signing, and a signature of old contents serves nobody.
    const auto current_block = [&](std::size_t i) {
      if (jobs[i].stamp) {
        require_unchanged(jobs[i].job->path, *jobs[i].stamp);
      }
      Block made = block(i);
      jobs[i].expires = made.statement.expires;
      return made;
    };
    const bool may_stream =
        invocation_.has(sign_output) || outputs == std::vector{std::string(standard_stream)};
    const std::vector<std::optional<Error>> failures =
        write_signatures(outputs, current_block,
                         {.armor = armor_,
                          .append = invocation_.has(sign_append),
                          .threads = invocation_.threads(),
                          .may_stream = may_stream});
    for (std::size_t i = 0; i < count; ++i) {
      if (failures[i]) {
        note_failure(*jobs[i].job, *failures[i]);
      }
    }
    finished_ += count;
  }

  Invocation& invocation_;
  const KeySource& key_;
  const Time created_;
  const std::optional<Time> expires_;
  const std::optional<std::string> comment_;
  const Armor armor_;
  const std::optional<LogFolder> log_;
  std::vector<SigningJob> jobs_;
  /// With --list, the text of the one file that is signed.
  std::optional<std::string> list_;
  std::vector<SoundJob> sound_;
  std::map<std::tuple<Reason, std::string, std::string>, std::shared_ptr<const Error>> failures_;
  /// How many of `sound_` have been written, or have failed at that.
  std::size_t finished_ = 0;
};

void run_sign(Invocation& invocation) {
  const KeySource key(invocation, KeyNeed::files_and_releases);
  check_not_revoked(invocation, key.public_key());
  SigningRun run(invocation, key);
  run.report(attempt([&] { run.run(); }));
}

} // namespace

std::vector<Command> sign_commands() {
  return {{"sign", "FILE...", "Sign packages, archives or any other files",
           key_options({sign_output, sign_name, sign_armor, sign_append, sign_batch, sign_list, sign_comment,
                        sign_expires, sign_deterministic, sign_once, strict_option, log_option}),
           run_sign}};
}

} // namespace spxsign
