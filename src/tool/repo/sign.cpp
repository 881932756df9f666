// repo sign.
#include "core/base/text.hpp"
#include "tool/key/unlock.hpp"
#include "tool/repo/commands.hpp"
#include "tool/repo/options.hpp"

#include <set>

namespace spxsign {
namespace {

struct PreparedSuite {
  Publication publication;
  Statement statement;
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

void sign_suite(const Invocation& call, const Signer& signer, PreparedSuite& suite) {
  Publication& publication = suite.publication;
  const Block block = signer.sign_text(suite.statement, publication.release().text, call.engine());
  const std::string signature = publication.publish(block);
  const std::optional<Time>& expires = block.statement.expires;
  const std::string& folder = publication.suite().folder;
  call.console().succeed(folder,
                         concat(folder, ": signed ", publication.release().names(), " with key ",
                                signer.public_key().describe(),
                                expires ? " until " + format_time(*expires) : ", never to expire"),
                         release_details(publication.release(), "")
                             .set("key", to_hex(suite.statement.key))
                             .set("expires", expires)
                             .set("signature", signature));
  for (const std::string& warning : publication.warnings()) {
    call.console().warn(concat(folder, ": ", warning));
  }
}

void run_repo_sign(Invocation& call) {
  const KeySource key(call);
  const PublishOptions options = publish_options(call);
  // All is checked before the key is unlocked.
  std::vector<PreparedSuite> prepared;
  std::set<std::string> folders;
  for_each_suite(call, [&](const SuiteFolder& suite) {
    Publication publication(suite, key.public_key(), options, call.now());
    Statement statement = release_statement(publication.release(), key.public_key(),
                                            release_terms(call, publication), call.created());
    require_own_folders(publication, folders);
    prepared.push_back({std::move(publication), std::move(statement)});
  });
  if (prepared.empty()) {
    return;
  }
  const std::unique_ptr<Signer> signer = key.signer({}, prepared.size());
  for (PreparedSuite& suite : prepared) {
    if (const std::optional<Error> failure = attempt([&] { sign_suite(call, *signer, suite); })) {
      call.console().fail(*failure, suite.publication.suite().folder);
    }
  }
}

} // namespace

Command repo_sign_command() {
  using namespace publish_option;
  return {"repo sign", "PATH...", "Sign the releases of an apt repository",
          key_options({expires, keyring, revocation, publish_option::append, keep, output, openpgp_keyring}),
          run_repo_sign};
}

} // namespace spxsign
