#include "repo/publish/publication.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/format/statement/signature_writing.hpp"
#include "repo/os/file/path.hpp"
#include "repo/publish/openpgp.hpp"
#include "repo/publish/release_checks.hpp"
#include "repo/publish/signer_checks.hpp"

#include <algorithm>

namespace spxsign {
namespace {

/// A signature is renewed once a quarter of its time has gone, or if it lasts longer than is now wanted.
bool lasts_as_wanted(std::optional<Time> expires, std::optional<Time> wanted, Time now) {
  return expires == wanted ||
         (expires && wanted && *expires < *wanted && *wanted - *expires <= (*wanted - now) / 4);
}

/// Whether a proof could meet `wanted` if every witness of our log cosigned.
bool can_meet(const LogPolicy& ours, const LogPolicy& wanted) {
  return std::ranges::find_first_of(ours.logs, wanted.logs) != ours.logs.end() &&
         wanted.has_quorum([&](const VerifierKey& witness) {
           return std::ranges::count(ours.parties, std::optional(witness), &LogPolicy::Party::key) > 0;
         });
}

} // namespace

Publication::Publication(SuiteFolder suite, std::vector<PublicKey> keys, PublishOptions options, Time now)
    : proposal_{std::move(suite), std::move(keys), std::move(options), now} {
  proposal_.release = read_release(proposal_.suite);
  if (!proposal_.options.openpgp_keyrings.empty()) {
    check_openpgp(proposal_.suite, release(), proposal_.options.openpgp_keyrings);
  }
  concerning(proposal_.suite.release_files.front(), [&] {
    proposal_.paths = proposal_.suite.paths_for(release(), proposal_.is_countersigning());
    for (const std::string& path : proposal_.paths) {
      if (folders_.empty() || proposal_.is_countersigning()) {
        folders_.push_back(signature_folder(proposal_.suite, path, proposal_.options.output));
      }
    }
    if (const std::optional<KeyringVersion> keyring = check_signers(proposal_, folders_.front(), advice_)) {
      keyring_ = {keyring->id, keyring->serial};
      keyring_policy_ = keyring->log_policy;
    }
    check_fields(proposal_, advice_);
    for (const std::string& folder : folders_) {
      for (const Block& block : last_signed(folder)) {
        seen_.insert(block.text);
      }
      check_history(proposal_, folder, advice_);
      date_ = std::max(date_, date_to_sign(proposal_, folder));
    }
    check_contents(proposal_, advice_);
  });
}

KeyringFile Publication::keyring_file() const { return keyring_to_publish(proposal_, folders_.front()); }

ReleaseTerms Publication::terms(std::optional<Time> expires) {
  // A countersigner who signs from a URI cannot change the release's Valid-Until, and so is not warned about
  // it.
  if (expires && suite().uri.empty()) {
    check_lifetime(proposal_, *expires, advice_);
  }
  // A flat repository under dists/ gets that path named too, so that it verifies where it lies.
  return {expires, keyring_, suite().paths.empty() ? proposal_.paths : suite().ordered_paths(release()),
          date_};
}

Advice Publication::judge_proofs(const std::vector<Block>& signatures, Advice advice) const {
  if (std::ranges::count(advice.lockouts, Reason::unlogged, &Error::reason) > 0) {
    return advice;
  }
  for (const Block& signature : signatures) {
    if (const std::optional<Error> refusal = proof_refusal(keyring_policy_, signature)) {
      advice.lock_out(Reason::unlogged, "the keyring's clients", refusal->cause(),
                      "sign with --log, and a log whose policy has the keyring's log and witnesses");
    }
  }
  return advice;
}

void Publication::expect_no_other_proofs() {
  const std::optional<LogPolicy>& ours = proposal_.options.log_policy;
  if (!ours) {
    advice_ = judge_proofs({Block()}, advice_);
  } else if (keyring_policy_ && !can_meet(*ours, *keyring_policy_)) {
    advice_.lock_out(Reason::unlogged, "the keyring's clients",
                     "the log's key and witnesses, even all of them, do not meet the keyring's policy",
                     "bring the policy in the log's folder in line with the keyring's");
  }
}

std::vector<std::string> Publication::warnings(const std::vector<Block>& signatures) const {
  return judge_proofs(signatures, advice_).warnings();
}

std::vector<Block> Publication::standing_signatures(const ReleaseTerms& terms) const {
  const Buffer file = read_published_signature(join_path(folders_.front(), release_signature_name));
  const std::vector<Block> published = decode_signatures(file).blocks;
  std::vector<Block> standing;
  for (const PublicKey& key : proposal_.keys) {
    const auto found = std::ranges::find_if(published, [&](const Block& block) {
      Statement wanted = release_statement(release(), key, terms, block.statement.created);
      const bool lasts = lasts_as_wanted(block.statement.expires, wanted.expires, proposal_.now);
      wanted.expires = block.statement.expires;
      return lasts && wanted.text() == block.text && holds(block, key) &&
             !proof_refusal(keyring_policy_, block) && !proof_refusal(proposal_.options.log_policy, block);
    });
    if (found == published.end()) {
      return {};
    }
    standing.push_back(*found);
  }
  const bool is_whole = std::ranges::all_of(
      folders_, [&](const std::string& folder) { return files_for(folder, file).are_in(folder); });
  return is_whole && (proposal_.options.append || published.size() == standing.size()) ? standing
                                                                                       : std::vector<Block>();
}

SignatureFiles Publication::files_for(const std::string& folder, Buffer signatures) const {
  SignatureFiles files{release().digest, std::move(signatures), keyring_to_publish(proposal_, folder).text()};
  if (proposal_.is_countersigning()) {
    const std::string file = read_release_file(suite().release_files.front());
    files.kept_release = is_clearsigned(file) ? file : "";
  }
  return files;
}

std::string Publication::publish(const std::vector<Block>& signatures) const {
  for (const Block& signature : signatures) {
    if (signature.statement.kind != Kind::release || signature.statement.digests.sha256 != release().digest) {
      throw Error(Reason::changed, "is not the release that was signed", "sign it again")
          .about(suite().release_files.front());
    }
  }
  if (const Advice found = judge_proofs(signatures, {});
      proposal_.options.strict && !found.lockouts.empty()) {
    throw Error(found.lockouts.front());
  }
  require_same_release();
  for (const std::string& folder : folders_) {
    concerning(folder, [&] { publish_in(folder, signatures); });
  }
  return join_path(folders_.front(), release_signature_name);
}

void Publication::require_same_release() const {
  for (const std::string& path : suite().release_files) {
    std::optional<Sha256Digest> digest;
    if (exists(path)) {
      failure_among({Reason::malformed, Reason::limit},
                    [&] { digest = Release::parse(read_release_file(path)).digest; });
    }
    if (digest != release().digest) {
      throw Error(Reason::changed, "was replaced while it was being signed, so nothing was written",
                  "sign it again once the other publisher has finished")
          .about(path);
    }
  }
}

/// Another run may have signed in the meantime, even a new release that is not yet under its final name. Its
/// signature must not be lost.
void Publication::require_no_rival(const std::string& folder) const {
  for (const Block& block : last_signed(folder)) {
    const Statement& other = block.statement;
    const bool would_be_lost =
        other.digests.sha256 == release().digest
            ? !proposal_.options.append &&
                  std::ranges::count(proposal_.keys, other.key, &PublicKey::fingerprint) == 0
            : other.date >= date_;
    if (would_be_lost && !seen_.contains(block.text)) {
      throw Error(
          Reason::changed,
          concat("key ", short_hex(other.key), " signed here in the meantime, so nothing was written"),
          "sign again once the other publisher has finished");
    }
  }
}

void Publication::publish_in(const std::string& folder, const std::vector<Block>& signatures) const {
  const PublishOptions& options = proposal_.options;
  // Another run may have published since this one was prepared, or while it waits here.
  const FileLock lock = lock_signature_folder(folder);
  require_same_release();
  if (proposal_.is_countersigning()) {
    Advice told_already;
    check_history(proposal_, folder, told_already);
  }
  require_no_rival(folder);

  Buffer bytes = options.append ? signatures_to_keep(folder, release().digest) : Buffer();
  for (const Block& signature : signatures) {
    bytes = append_signature(bytes, signature);
  }
  files_for(folder, std::move(bytes)).put_in(folder, options.keep);
}

} // namespace spxsign
