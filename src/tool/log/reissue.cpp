// log reissue: a new key signs just what the start of a log names.
#include "repo/log/reissue.hpp"

#include "core/base/parallel.hpp"
#include "core/base/text.hpp"
#include "core/format/statement/signature_writing.hpp"
#include "repo/signing/describe.hpp"
#include "repo/signing/file_contents.hpp"
#include "repo/signing/operands.hpp"
#include "repo/signing/write.hpp"
#include "repo/text/plain_text.hpp"
#include "tool/cli/progress.hpp"
#include "tool/key/unlock.hpp"
#include "tool/log/commands.hpp"
#include "tool/log/policy_option.hpp"
#include "tool/sign/logging.hpp"
#include "tool/sign/revoked.hpp"

namespace spxsign {
namespace {

constexpr Option up_to_option{"--up-to", "SIZE", "How many of the log's first entries are honest"};
constexpr Option reissue_from_option{"--from", "PUB",
                                     "Count only this key's entries: a file or a fingerprint", repeatable};
constexpr Option trusted_checkpoint_option{"--checkpoint", "FILE",
                                           "Check the log against this checkpoint, kept from before"};
constexpr Option new_log_option{"--log", "NEW", "Enter the new signatures in this log (default: DIR)"};

/// Whoever could write to the log's folder could have rewritten its entries, its checkpoint and its policy.
Checkpoint trusted_head(const Invocation& invocation, const LogSource& source) {
  invocation.at_most_one_of({trusted_checkpoint_option, log_policy_option});
  if (const std::optional<std::string> path = invocation.value(trusted_checkpoint_option)) {
    return concerning(*path, [&] {
      const PlainText saved(read_file(*path, note_limit, "a checkpoint"));
      return Checkpoint::parse(Note::parse(saved.view()).text);
    });
  }
  const LogPolicy policy = chosen_log_policy(invocation, invocation.operands().front());
  if (!invocation.has(log_policy_option) || !policy.quorum) {
    invocation.console().warn(
        "only the log itself vouches for its entries, and a thief who could write to it could have changed "
        "them; "
        "after a theft, give --policy with a keyring that names witnesses, or --checkpoint");
  }
  return concerning(source.name(checkpoint_name),
                    [&] { return policy.require_witnessed(source.checkpoint()); });
}

std::uint64_t honest_size(const Invocation& invocation, const Checkpoint& head) {
  const std::uint64_t size = *invocation.number(up_to_option, 0, INT64_MAX);
  return size <= head.size
             ? size
             : throw usage_error(concat("--up-to is ", size, ", but the checkpoint has size ", head.size),
                                 "'spxsign log show' lists them with their indexes");
}

/// The new key would vouch for whatever these keys signed, however little they were trusted with.
std::set<Fingerprint> earlier_keys(const Invocation& invocation, const LoggedFiles& logged,
                                   const PublicKey& new_key) {
  std::set<Fingerprint> keys;
  for (const std::string& name : invocation.values(reissue_from_option)) {
    const std::optional<Fingerprint> spelled = parse_fingerprint(name);
    keys.insert(spelled ? *spelled : read_public_key(name).fingerprint());
  }
  if (!keys.empty()) {
    return keys;
  }
  std::vector<std::string> others;
  for (const Fingerprint& key : logged.signers()) {
    if (key != new_key.fingerprint()) {
      others.push_back(to_hex(key));
    }
  }
  return others.size() <= 1
             ? logged.signers()
             : throw usage_error("several keys have signed files within those entries: " + join(others, ", "),
                                 "name each key whose files are to be signed again with --from");
}

struct ReissuedFiles {
  std::vector<std::string> paths;
  std::vector<Statement> statements;
  /// Of the entries that name them, once those are found.
  std::vector<std::uint64_t> indexes;
};

/// Reports the files that cannot be read.
ReissuedFiles describe_reissued(const Invocation& invocation, const PublicKey& key) {
  const std::vector<std::string> paths =
      distinct_files({invocation.operands().begin() + 1, invocation.operands().end()});
  std::vector<Statement> statements(paths.size());
  std::vector<std::optional<Error>> failures(paths.size());
  {
    Progress progress(invocation.console(), "Reading");
    parallel_for(paths.size(), invocation.threads(), [&](std::size_t i) {
      failures[i] = attempt([&] {
        const InputFile file = InputFile::regular(paths[i]);
        statements[i] = describe_file(file, base_name(paths[i]), key, invocation.created(),
                                      progress.reading(file.size(), paths.size()));
      });
    });
  }
  ReissuedFiles files;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    if (failures[i]) {
      invocation.console().fail(*failures[i], paths[i]);
    } else {
      files.paths.push_back(paths[i]);
      files.statements.push_back(std::move(statements[i]));
    }
  }
  return files;
}

/// Reports the files that are refused. The others keep the expiry and the comment of their entries.
ReissuedFiles keep_logged(const Invocation& invocation, ReissuedFiles files, const LoggedFiles& logged,
                          const PublicKey& key) {
  const std::set<Fingerprint> keys = earlier_keys(invocation, logged, key);
  ReissuedFiles kept;
  for (std::size_t i = 0; i < files.paths.size(); ++i) {
    Statement& statement = files.statements[i];
    if (const std::optional<Error> refusal = attempt([&] {
          const LoggedFiles::Entry& entry = logged.entry_for(statement, keys, invocation.now());
          statement.expires = entry.statement.expires;
          statement.comment = entry.statement.comment;
          kept.paths.push_back(files.paths[i]);
          kept.statements.push_back(std::move(statement));
          kept.indexes.push_back(entry.index);
        })) {
      const bool is_release = statement.name == "Release" || statement.name == "InRelease";
      invocation.console().fail(is_release && refusal->reason() == Reason::unlogged
                                    ? Error(Reason::kind, "is a release, and only files are signed again",
                                            "check its packages, and then give it to 'spxsign repo sign'")
                                    : *refusal,
                                files.paths[i]);
    }
  }
  return kept;
}

void sign_reissued(const Invocation& invocation, const KeySource& key, const std::optional<LogFolder>& log,
                   ReissuedFiles files) {
  Console& console = invocation.console();
  const BatchSignatures signature = with_proofs(
      console, log, files.paths.size(),
      key.signer()->sign_batch(std::move(files.statements), invocation.created(), invocation.engine(),
                               file_contents([&](std::size_t i) { return files.paths[i]; })));
  std::vector<std::string> outputs;
  outputs.reserve(files.paths.size());
  for (const std::string& path : files.paths) {
    outputs.push_back(concat(path, signature_suffix));
  }
  const std::vector<std::optional<Error>> failures =
      write_signatures(outputs, signature, {.append = true, .threads = invocation.threads()});
  const std::string fingerprint = to_hex(key.public_key().fingerprint());
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    if (failures[i]) {
      console.fail(*failures[i], files.paths[i]);
    } else {
      console.succeed(files.paths[i],
                      concat(files.paths[i], ": signed again in ", outputs[i], ", as entry ",
                             files.indexes[i], " has it"),
                      Json()
                          .set("signature", outputs[i])
                          .set("key", fingerprint)
                          .set("entry", files.indexes[i])
                          .set("changed", true));
    }
  }
}

void run_log_reissue(Invocation& invocation) {
  static_cast<void>(invocation.required(up_to_option));
  const std::string& folder = invocation.operands().front();
  const KeySource key(invocation, KeyNeed::files_and_releases);
  check_not_revoked(invocation, key.public_key());
  const std::optional<LogFolder> new_log(invocation.value(new_log_option).value_or(folder));

  const LogSource source(folder);
  TileTree tree(source, trusted_head(invocation, source));
  const std::uint64_t size = honest_size(invocation, tree.head());
  ReissuedFiles files = describe_reissued(invocation, key.public_key());
  const LoggedFiles logged(tree, size, files.statements);
  files = keep_logged(invocation, std::move(files), logged, key.public_key());
  if (!files.paths.empty()) {
    sign_reissued(invocation, key, new_log, std::move(files));
  }
}

} // namespace

Command log_reissue_command() {
  return {"log reissue", "DIR FILE...", "Sign again just the files that the start of a log names",
          key_options({up_to_option, reissue_from_option, log_policy_option, trusted_checkpoint_option,
                       new_log_option}),
          run_log_reissue};
}

} // namespace spxsign
