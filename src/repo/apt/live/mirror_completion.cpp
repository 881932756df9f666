#include "repo/apt/live/mirror_completion.hpp"

#include "repo/os/file/path.hpp"
#include "repo/publish/signer_checks.hpp"

namespace spxsign::apt {
namespace {

SuiteFolder mirrored_suite(const std::string& mirror, const SuiteAddress& address) {
  const std::string folder = join_path(mirror, address.is_flat() ? address.suite : "dists/" + address.suite);
  SuiteFolder suite{.folder = folder, .root = mirror, .release_files = release_files_in(folder)};
  if (suite.release_files.empty()) {
    throw Error(Reason::unreadable, "has no Release or InRelease file",
                "run the mirroring tool first, and give its folder that holds dists/ as --output")
        .about(folder);
  }
  return suite;
}

/// The server's keyring, merged with the one that the mirror has. A server cannot take back a version or a
/// revocation.
KeyringFile merged_keyring(const std::string& folder, KeyringFile offered) {
  const KeyringFile merged = keyring_to_publish({.options = {.keyring = std::move(offered)}}, folder);
  // Reading it back refuses one that has grown too large for clients.
  return merged.text().empty() ? merged : KeyringFile::decode(as_bytes(merged.text()));
}

} // namespace

CompletedSuite complete_mirror(LiveSuite& server, const std::string& mirror, const LiveTerms& terms,
                               unsigned threads) {
  const SuiteFolder suite = mirrored_suite(mirror, server.address());
  const Release release = read_release(suite);
  LiveTerms with_floors = terms;
  const Signatures standing{.blocks = last_signed(suite.folder)};
  // A lookup tells only of the revocations that concern the signatures which it is given.
  with_floors.lookup = [&](const Signatures& signatures) {
    Trust trust = terms.lookup(signatures);
    trust.revoked.merge(terms.lookup(standing).revoked);
    return trust;
  };
  for (const Block& block : standing.blocks) {
    const Statement& last = block.statement;
    with_floors.floors.push_back({last.key, {last.date.value_or(Time{}), last.digests.sha256}});
  }
  const SignedRelease found = server.verify_copy(release, with_floors, [&](KeyringFile offered) {
    return merged_keyring(suite.folder, std::move(offered));
  });
  const IndexFindings indexes = check_indexes(suite, release, threads);

  const SignatureFiles files{release.digest, found.signatures, found.keyring.text()};
  const bool changed = !files.are_in(suite.folder);
  if (changed) {
    const FileLock lock = lock_signature_folder(suite.folder);
    files.put_in(suite.folder, PublishOptions().keep);
  }
  return {suite.folder, found.good, indexes, changed};
}

} // namespace spxsign::apt
