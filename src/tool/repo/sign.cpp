// repo sign.
#include "core/base/text.hpp"
#include "tool/key/unlock.hpp"
#include "tool/repo/commands.hpp"
#include "tool/repo/options.hpp"
#include "tool/sign/revoked.hpp"

#include <algorithm>
#include <set>

namespace spxsign {
namespace {

constexpr Option recursive_option{"--recursive", "", "Also sign the repositories further down"};

struct PreparedSuite {
  Publication publication;
  ReleaseTerms terms;
};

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
                                          const std::vector<PublicKey>& keys) {
  const PublishOptions options = publish_options(call);
  std::vector<PreparedSuite> prepared;
  std::set<std::string> folders;
  found.for_each([&](const SuiteFolder& suite) {
    Publication publication(suite, keys, options, call.now());
    ReleaseTerms terms = release_terms(call, publication);
    // A statement that is too long is found here, before any key is unlocked.
    static_cast<void>(release_statement(publication.release(), keys.front(), terms, call.created()).text());
    require_own_folders(publication, folders);
    prepared.push_back({std::move(publication), std::move(terms)});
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
      console.fail(lockout, suite.publication.suite().folder);
      clean = false;
    }
  }
  if (!clean) {
    console.note("Nothing was signed, because of --strict.");
  }
  return clean;
}

void sign_suite(const Invocation& call, const std::vector<std::unique_ptr<Signer>>& signers,
                const PreparedSuite& suite) {
  const Publication& publication = suite.publication;
  const Release& release = publication.release();
  std::vector<Block> blocks;
  blocks.reserve(signers.size());
  for (const std::unique_ptr<Signer>& signer : signers) {
    const Statement statement = release_statement(release, signer->public_key(), suite.terms, call.created());
    blocks.push_back(signer->sign_text(statement, release.text, call.engine()));
  }
  const std::string signature = publication.publish(blocks);
  const std::string& folder = publication.suite().folder;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const Statement& statement = blocks[i].statement;
    call.console().succeed(
        folder,
        concat(folder, ": signed ", release.names(), " with key ", signers[i]->public_key().describe(),
               statement.expires ? " until " + format_time(*statement.expires) : ", never to expire"),
        release_details(release, "", statement.date)
            .set("key", to_hex(statement.key))
            .set("expires", statement.expires)
            .set("signature", signature));
  }
  for (const std::string& warning : publication.advice().warnings()) {
    call.console().warn(concat(folder, ": ", warning));
  }
}

void run_repo_sign(Invocation& call) {
  Console& console = call.console();
  const std::vector<KeySource> sources = KeySource::all(call);
  std::vector<PublicKey> keys;
  keys.reserve(sources.size());
  for (const KeySource& source : sources) {
    keys.push_back(source.public_key());
    check_not_revoked(call, keys.back());
  }
  // All is checked before a key is unlocked.
  const OperandSuites found(call, call.has(recursive_option));
  const std::vector<PreparedSuite> prepared = prepare_suites(call, found, keys);
  if (call.has(strict_option) && !meets_strict(console, found, prepared)) {
    return;
  }
  for (const std::string& root : found.passed_over) {
    console.warn(concat(root, ": ", passed_over_repository().cause(), "; ", passed_over_repository().hint()));
  }
  if (prepared.empty()) {
    return;
  }
  std::vector<std::unique_ptr<Signer>> signers;
  signers.reserve(sources.size());
  for (const KeySource& source : sources) {
    signers.push_back(source.signer({}, prepared.size()));
  }
  for (const PreparedSuite& suite : prepared) {
    if (const std::optional<Error> failure = attempt([&] { sign_suite(call, signers, suite); })) {
      console.fail(*failure, suite.publication.suite().folder);
    }
  }
}

} // namespace

Command repo_sign_command() {
  using namespace publish_option;
  std::vector<Option> options = key_options({expires, keyring, revocation, publish_option::append, keep,
                                             output, openpgp_keyring, strict_option, recursive_option});
  std::ranges::find(options, key_option.names, &Option::names)->repeatable = true;
  return {"repo sign", "PATH...", "Sign the releases of an apt repository", std::move(options),
          run_repo_sign};
}

} // namespace spxsign
