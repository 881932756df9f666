#include "repo/publish/publication.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "repo/os/file/lock.hpp"
#include "repo/os/file/output.hpp"
#include "repo/publish/openpgp.hpp"
#include "repo/publish/release_checks.hpp"
#include "repo/publish/signer_checks.hpp"

#include <algorithm>

#include <fcntl.h>
#include <sys/stat.h>

namespace spxsign {
namespace {

/// A file's time says when its release was replaced, since it is touched then.
void prune_digest_names(const std::string& folder, const Sha256Digest& current, Time before) {
  const std::string digests = join_path(folder, digest_folder_name);
  for (const std::string& name : list_directory(digests)) {
    const std::optional<Sha256Digest> digest = parse_hex<Sha256Digest>(name);
    if (digest && digest != current && modified_time(join_path(digests, name)) <= before) {
      remove_file(join_path(digests, name));
    }
  }
}

} // namespace

Publication::Publication(SuiteFolder suite, std::vector<PublicKey> keys, PublishOptions options, Time now)
    : proposal_{std::move(suite), std::move(keys), std::move(options), now} {
  proposal_.release = read_release(proposal_.suite);
  if (!proposal_.options.openpgp_keyrings.empty()) {
    check_openpgp(proposal_.suite, release(), proposal_.options.openpgp_keyrings);
  }
  concerning(proposal_.suite.release_files.front(), [&] {
    proposal_.paths = proposal_.suite.paths_for(release());
    for (const std::string& path : proposal_.paths) {
      if (folders_.empty() || proposal_.is_countersigning()) {
        folders_.push_back(signature_folder(proposal_.suite, path, proposal_.options.output));
      }
    }
    keyring_ = check_signers(proposal_, folders_.front(), advice_);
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

ReleaseTerms Publication::terms(std::optional<Time> expires) {
  if (expires) {
    check_lifetime(proposal_, *expires, advice_);
  }
  // A flat repository under dists/ gets that path named too, so that it verifies where it lies.
  return {expires, keyring_, suite().paths.empty() ? proposal_.paths : suite().ordered_paths(release()),
          date_};
}

std::string Publication::publish(const std::vector<Block>& signatures) const {
  for (const Block& signature : signatures) {
    if (signature.statement.kind != Kind::release || signature.statement.digests.sha256 != release().digest) {
      throw Error(Reason::changed, "is not the release that was signed", "sign it again")
          .about(suite().release_files.front());
    }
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

/// A rival may have signed a staged release that has not yet taken the place of ours.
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
  make_directories(join_path(folder, digest_folder_name));
  // Another run may have published since this one was prepared, or while it waits here.
  const FileLock lock = FileLock::existing(join_path(folder, digest_folder_name));
  require_same_release();
  if (proposal_.is_countersigning()) {
    Advice told_already;
    check_history(proposal_, folder, told_already);
  }
  require_no_rival(folder);

  const std::string by_digest = join_path(folder, digest_signature_name(release().digest));
  Buffer bytes = options.append ? read_published_signature(by_digest) : Buffer();
  for (const Block& signature : signatures) {
    bytes = append_signature(bytes, signature);
  }
  if (const std::string keyring = keyring_to_publish(proposal_, folder).text(); !keyring.empty()) {
    write_file(join_path(folder, release_keyring_name), as_bytes(keyring));
  }
  write_file(by_digest, bytes);
  for (const Block& replaced : last_signed(folder)) {
    ::utimensat(AT_FDCWD, join_path(folder, digest_signature_name(replaced.statement.digests.sha256)).c_str(),
                nullptr, 0);
  }
  write_file(join_path(folder, release_signature_name), bytes);
  prune_digest_names(folder, release().digest,
                     modified_time(join_path(folder, release_signature_name)) - options.keep);
}

} // namespace spxsign
