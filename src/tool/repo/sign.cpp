// repo sign.
#include "core/base/text.hpp"
#include "repo/log/documents.hpp"
#include "repo/os/file/path.hpp"
#include "repo/publish/neighbours.hpp"
#include "tool/key/unlock.hpp"
#include "tool/repo/commands.hpp"
#include "tool/repo/live.hpp"
#include "tool/repo/options.hpp"
#include "tool/sign/logging.hpp"
#include "tool/sign/revoked.hpp"

#include <algorithm>
#include <set>

namespace spxsign {
namespace {

constexpr Option recursive_option{"--recursive", "", "Also sign the repositories further down"};
constexpr Option max_age_option{"--max-age", "TIME",
                                "Refuse a release that is older than this, or \"never\""};

struct PreparedSuite {
  Publication publication;
  ReleaseTerms terms;
  /// If there are any, they stay, and nothing is signed.
  std::vector<Block> standing;
  /// Otherwise the new signatures, once they are made, or why there are none.
  std::vector<Block> made;
  std::optional<Error> failure;
};

void check_live_options(const Invocation& call) {
  call.at_most_one_of({live_option::suite, recursive_option});
  if (!call.has(publish_option::output) || !call.has(publish_option::openpgp_keyring)) {
    throw usage_error(
        "signing from a URI needs --output and --openpgp-keyring",
        "name a folder for the signatures, and the archive's own keys, without which you would sign "
        "whatever the network delivers");
  }
}

/// Two repositories below one --output would take each other's place there.
void require_own_folders(const Publication& publication, std::set<std::string>& taken) {
  for (const std::string& folder : publication.folders()) {
    if (!taken.insert(folder).second) {
      throw usage_error(concat("its signatures would go to ", folder, ", as those of an earlier operand do"),
                        "name each suite once, and give each repository an --output of its own");
    }
  }
}

std::vector<PreparedSuite> prepare_suites(const Invocation& call, const OperandSuites& found,
                                          const std::vector<PublicKey>& keys,
                                          const std::optional<LogFolder>& log, bool signer_may_log) {
  PublishOptions options = publish_options(call);
  options.strict = call.has(strict_option);
  options.log_policy = log ? std::optional(log->policy()) : std::nullopt;
  if (call.value(max_age_option) != "never") {
    options.max_age = call.span_back(max_age_option, call.now());
  }
  std::vector<PreparedSuite> prepared;
  std::set<std::string> folders;
  found.for_each([&](const SuiteFolder& suite) {
    Publication publication(suite, keys, options, call.now());
    ReleaseTerms terms = release_terms(call, publication);
    if (!signer_may_log) {
      publication.expect_no_other_proofs();
    }
    // A statement that is too long is found here, before any key is unlocked.
    static_cast<void>(release_statement(publication.release(), keys.front(), terms, call.created()).text());
    require_own_folders(publication, folders);
    // A timer signs from a URI many times a day, and each new signature costs every client a download.
    std::vector<Block> standing =
        suite.uri.empty() ? std::vector<Block>() : publication.standing_signatures(terms);
    prepared.push_back({std::move(publication), std::move(terms), std::move(standing)});
  });
  return prepared;
}

Error passed_over_repository() {
  return {Reason::no_signature,
          "is another repository, and its clients will refuse whatever it has that is not signed",
          "give --recursive, or name it too"};
}

/// Reports each lock-out as a failure. Returns whether all suites are ready, and none has one.
bool meets_strict(Console& console, const OperandSuites& found, const std::vector<PreparedSuite>& prepared) {
  bool clean = found.complete && found.passed_over.empty() && prepared.size() == found.suites.size();
  for (const std::string& root : found.passed_over) {
    console.fail(passed_over_repository(), root);
  }
  for (const PreparedSuite& suite : prepared) {
    for (const Error& lockout : suite.publication.advice().lockouts) {
      console.fail(lockout, suite.publication.suite().name());
      clean = false;
    }
  }
  if (!clean) {
    console.note("Nothing was signed, because of --strict.");
  }
  return clean;
}

/// `blocks` has a signature for each of `keys`.
void report_signatures(Console& console, const PreparedSuite& suite, const std::vector<PublicKey>& keys,
                       const std::vector<Block>& blocks) {
  const Publication& publication = suite.publication;
  const Release& release = publication.release();
  const std::string& name = publication.suite().name();
  const bool changed = suite.standing.empty();
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const Statement& statement = blocks[i].statement;
    console.succeed(
        name,
        concat(name, changed ? ": signed " : ": had signed ", release.names(), " with key ",
               keys[i].describe(),
               statement.expires ? " until " + format_time(*statement.expires) : ", never to expire"),
        release_details(release, "", statement.date)
            .set("key", to_hex(statement.key))
            .set("expires", statement.expires)
            .set("signature", join_path(publication.folders().front(), release_signature_name))
            .set("changed", changed));
  }
  for (const std::string& warning : publication.warnings(blocks)) {
    console.warn(concat(name, ": ", warning));
  }
}

std::vector<Block> sign_suite(const Invocation& call, const std::vector<std::unique_ptr<Signer>>& signers,
                              const PreparedSuite& suite) {
  const Release& release = suite.publication.release();
  std::vector<Block> blocks;
  blocks.reserve(signers.size());
  for (const std::unique_ptr<Signer>& signer : signers) {
    const Statement statement = release_statement(release, signer->public_key(), suite.terms, call.created());
    blocks.push_back(signer->sign_text(statement, release.text, call.engine()));
  }
  return blocks;
}

/// All suites share one checkpoint with the keyrings and revocations that they publish, and fail together.
void log_suites(Console& console, const std::optional<LogFolder>& log, std::vector<PreparedSuite>& prepared) {
  const std::optional<Error> failure = attempt([&] {
    std::vector<Block> documents;
    std::vector<Block*> due;
    for (PreparedSuite& suite : prepared) {
      if (!suite.made.empty()) {
        add_document_signatures(documents, suite.publication.keyring_file());
      }
      for (Block& block : suite.made) {
        due.push_back(&block);
      }
    }
    const BatchSignatures proved =
        with_proofs(console, log, due.size(), [&](std::size_t i) { return *due[i]; }, documents);
    for (std::size_t i = 0; i < due.size(); ++i) {
      *due[i] = proved(i);
    }
  });
  for (PreparedSuite& suite : prepared) {
    suite.failure = suite.made.empty() ? suite.failure : failure;
  }
}

void publish_suite(Console& console, const PreparedSuite& suite, const std::vector<PublicKey>& keys) {
  const auto publish = [&] {
    if (!suite.made.empty()) {
      suite.publication.publish(suite.made);
    }
    report_signatures(console, suite, keys, suite.made.empty() ? suite.standing : suite.made);
  };
  if (const std::optional<Error> failure = suite.failure ? suite.failure : attempt(publish)) {
    console.fail(suite.publication.suite().explain(*failure), suite.publication.suite().name());
  }
}

/// This comes after signing, and --strict does not refuse for it: a hook signs one suite at a time, so one of
/// them has to be first.
void warn_of_neighbours(const Invocation& call, const std::vector<PreparedSuite>& prepared) {
  std::set<std::string> seen;
  for (const PreparedSuite& suite : prepared) {
    const std::string& root = suite.publication.suite().root;
    if (!root.empty() && seen.insert(root).second) {
      for (const std::string& warning : suites_left_behind(root, call.now())) {
        call.console().warn(warning);
      }
    }
  }
}

void run_repo_sign(Invocation& call) {
  Console& console = call.console();
  const std::vector<KeySource> sources = KeySource::all(call, KeyNeed::files_and_releases);
  std::vector<PublicKey> keys;
  keys.reserve(sources.size());
  for (const KeySource& source : sources) {
    keys.push_back(source.public_key());
    check_not_revoked(call, keys.back());
  }
  if (names_live_suites(call)) {
    check_live_options(call);
  }
  // All is checked before a key is unlocked.
  const std::optional<LogFolder> log = chosen_log(call);
  const OperandSuites found(call, call.has(recursive_option));
  std::vector<PreparedSuite> prepared =
      prepare_suites(call, found, keys, log, std::ranges::any_of(sources, &KeySource::is_held));
  if (call.has(strict_option) && !meets_strict(console, found, prepared)) {
    return;
  }
  for (const std::string& root : found.passed_over) {
    console.warn(concat(root, ": ", passed_over_repository().cause(), "; ", passed_over_repository().hint()));
  }
  const auto due = static_cast<std::uint64_t>(
      std::ranges::count_if(prepared, [](const PreparedSuite& suite) { return suite.standing.empty(); }));
  std::vector<std::unique_ptr<Signer>> signers;
  for (const KeySource& source : sources) {
    if (due > 0) {
      signers.push_back(source.signer({}, due));
    }
  }
  for (PreparedSuite& suite : prepared) {
    if (suite.standing.empty()) {
      suite.failure = attempt([&] { suite.made = sign_suite(call, signers, suite); });
    }
  }
  if (log) {
    log_suites(console, log, prepared);
  }
  for (const PreparedSuite& suite : prepared) {
    publish_suite(console, suite, keys);
  }
  if (!call.has(publish_option::output)) {
    warn_of_neighbours(call, prepared);
  }
}

} // namespace

Command repo_sign_command() {
  using namespace publish_option;
  std::vector<Option> options =
      key_options({expires, keyring, revocation, publish_option::append, keep, output, openpgp_keyring,
                   strict_option, recursive_option, live_option::suite, max_age_option, log_option});
  std::ranges::find(options, key_option.names, &Option::names)->repeatable = true;
  return {"repo sign", "PATH|URI...", "Sign the releases of an apt repository", std::move(options),
          run_repo_sign};
}

} // namespace spxsign
