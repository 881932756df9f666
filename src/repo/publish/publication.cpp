#include "repo/publish/publication.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/format/keyring/catching_up.hpp"
#include "core/trust/permission.hpp"
#include "core/trust/release_rules.hpp"
#include "repo/os/file/input.hpp"
#include "repo/os/file/lock.hpp"
#include "repo/os/file/output.hpp"
#include "repo/publish/contents.hpp"
#include "repo/publish/openpgp.hpp"

#include <algorithm>

#include <fcntl.h>
#include <sys/stat.h>

namespace spxsign {
namespace {

/// The releases that Release.spxsig is about. It is our own file, so its word is taken.
std::vector<ReleaseMark> last_signed(const std::string& folder) {
  const Buffer bytes = read_published_signature(join_path(folder, release_signature_name));
  std::vector<ReleaseMark> marks;
  for (const Block& block : decode_signatures(bytes).blocks) {
    if (block.statement.date) {
      marks.push_back({*block.statement.date, block.statement.digests.sha256});
    }
  }
  return marks;
}

/// A countersigner has no other record of how far the archive had come.
void require_sound_record(const std::string& folder) {
  const std::string path = join_path(folder, release_signature_name);
  if (exists(path) && last_signed(folder).empty()) {
    throw Error(Reason::unreadable,
                concat(path, " is damaged, so an older release cannot be told from a newer"),
                concat("copy the newest file in ", digest_folder_name,
                       "/ over it, or remove it if this release is known to be current"));
  }
}

/// Clients that have seen the published keyring would go by it, whatever is put in its place.
void require_not_superseded(const KeyringFile& given, const KeyringFile& published) {
  const Keyring keyring = adopt_keyring(given);
  if (!is_same_keyring(keyring, published)) {
    return;
  }
  std::optional<Keyring> newer;
  const std::optional<Error> problem =
      input_failure_of([&] { newer = follow_keyring(keyring, published, {}); });
  if (newer || (problem && problem->reason() == Reason::conflict)) {
    throw Error(newer ? Reason::rollback : Reason::conflict,
                concat("version ", keyring.current.serial,
                       " of the keyring would replace a different version ",
                       published.versions.back().version.serial),
                "give the current keyring with --keyring");
  }
}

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

std::string signature_folder(const SuiteFolder& suite, const std::string& path,
                             const std::string& elsewhere) {
  return elsewhere.empty() ? suite.folder : path.empty() ? elsewhere : join_path(elsewhere, "dists/" + path);
}

Buffer read_published_signature(const std::string& path) {
  return exists(path) ? InputFile::regular(path).read_all(signature_file_limit, "a signature file")
                      : Buffer();
}

KeyringFile read_published_keyring(const std::string& folder) {
  const std::string path = join_path(folder, release_keyring_name);
  return concerning(path, [&] {
    return exists(path)
               ? KeyringFile::decode(InputFile::regular(path).read_all(keyring_file_limit, "a keyring"))
               : KeyringFile();
  });
}

Publication::Publication(SuiteFolder suite, const PublicKey& key, PublishOptions options, Time now)
    : suite_(std::move(suite)), options_(std::move(options)), now_(now), release_(read_release(suite_)) {
  if (!options_.openpgp_keyrings.empty()) {
    check_openpgp(suite_, release_, options_.openpgp_keyrings);
  }
  const std::vector<std::string> paths = suite_.paths_for(release_);
  for (const std::string& path : paths) {
    if (folders_.empty() || !options_.output.empty()) {
      folders_.push_back(signature_folder(suite_, path, options_.output));
    }
  }
  concerning(suite_.release_files.front(), [&] {
    check_authority(key, paths);
    check_date(folders_.front());
    check_contents();
  });
}

void Publication::check_contents() {
  if (release_.files().empty()) {
    throw Error(Reason::malformed, "lists no file by SHA-256 or SHA-512, so a signature would cover nothing",
                "generate it again with SHA-256 digests");
  }
  const IndexFindings findings = check_indexes(suite_, release_, options_.threads);
  if (release_.origin.empty()) {
    warnings_.emplace_back(
        "it has no Origin, so clients cannot tell it from other repositories under this key");
  }
  if (!options_.output.empty()) {
    return; // Who countersigns need not hold the archive.
  }
  if (findings.indexes.empty()) {
    throw Error(Reason::unreadable,
                "none of the Packages or Sources files that it lists by SHA-256 or SHA-512 is there",
                "sign the repository itself, or countersign with --output");
  }
  if (!findings.missing.empty()) {
    warnings_.push_back(findings.describe_missing());
  }
}

void Publication::check_date(const std::string& folder) {
  if (has_expired(release_.valid_until, now_)) {
    throw Error(Reason::expired, "its Valid-Until was " + format_time(*release_.valid_until),
                "generate it again, or sync the mirror");
  }
  if (!options_.output.empty()) {
    require_sound_record(folder);
  }
  const std::vector<ReleaseMark> marks = last_signed(folder);
  const std::optional<Error> problem = refusal_of([&] {
    require_not_future(release_.date, now_);
    for (const ReleaseMark& mark : marks) {
      require_succession(mark, {release_.date, release_.digest});
    }
  });
  // A publisher's own release is the publisher's affair: a script may well export twice in one second.
  if (problem && !options_.output.empty()) {
    throw Error(*problem);
  }
  if (problem) {
    warnings_.push_back("clients may refuse it, as " + problem->cause());
  }
}

KeyringFile Publication::keyring_for(const std::string& folder) const {
  KeyringFile file = read_published_keyring(folder);
  if (!options_.keyring.versions.empty()) {
    require_not_superseded(options_.keyring, file);
    file.versions = options_.keyring.versions;
  }
  for (const Revocation& revocation : options_.keyring.revocations) {
    const auto key_of = [](const Revocation& each) { return each.key().fingerprint(); };
    if (std::ranges::count(file.revocations, key_of(revocation), key_of) == 0) {
      file.revocations.push_back(revocation);
    }
  }
  drop_stranding_revocations(file);
  return file;
}

void Publication::check_authority(const PublicKey& key, const std::vector<std::string>& paths) {
  const KeyringFile file = keyring_for(folders_.front());
  Trust trust;
  for (const Revocation& revocation : file.revocations) {
    trust.revoked.insert(revocation.key().fingerprint());
  }
  TrustEntry entry{.key = key};
  if (!file.versions.empty()) {
    const KeyringVersion& version = file.versions.back().version;
    entry = {.name = version.name, .keyring = adopt_keyring(file)};
    reference_ = {version.id, version.serial};
    signers_needed_ = version.needed_for(Kind::release);
    warn_of_expiry(version);
    if (const std::optional<Error> stranded = find_stranded(file, trust.revoked)) {
      warnings_.push_back(concat(stranded->cause(), "; ", stranded->hint()));
    }
    if (const KeyringFile published = read_published_keyring(folders_.front());
        !published.versions.empty() && !is_same_keyring(*entry.keyring, published)) {
      warnings_.push_back(concat("its keyring replaces an unrelated one, ",
                                 published.versions.back().version.name,
                                 ", whose clients will hear of no renewal or revocation any more"));
    }
  }
  if (!entry.mentions(key.fingerprint())) {
    throw Error(Reason::unknown, concat("key ", key.describe(), " is not in the keyring ", entry.name),
                "sign with a key that is, or give a newer keyring with --keyring");
  }
  std::vector<Error> refusals;
  for (const std::string& path : paths) {
    if (auto refusal = refusal_of([&] {
          require_authority(trust, entry, key.fingerprint(), observe_release(release_, path), now_);
        })) {
      warnings_.push_back(refusal->cause());
      refusals.push_back(std::move(*refusal));
    }
  }
  if (refusals.size() == paths.size()) {
    throw Error(refusals[0].reason(), "clients would refuse it: " + refusals[0].cause(),
                "sign with another key, or give a newer keyring with --keyring");
  }
}

void Publication::warn_of_expiry(const KeyringVersion& version) {
  const auto watch = [&](std::string_view what, std::optional<Time> expires) {
    if (!has_expired(expires, now_) && has_expired(expires, now_ + expiry_warning)) {
      warnings_.push_back(
          concat(what, " expires in ", describe_span(*expires - now_), ", on ", format_time(*expires)));
    }
  };
  watch("the keyring", version.expires);
  for (const Grant& grant : version.signers) {
    watch("key " + grant.key.describe(), grant.scope.expires);
  }
}

std::string Publication::publish(const Block& signature) {
  if (signature.statement.kind != Kind::release || signature.statement.digests.sha256 != release_.digest) {
    throw Error(Reason::changed, "is not the release that was signed", "sign it again")
        .about(suite_.release_files.front());
  }
  for (const std::string& folder : folders_) {
    concerning(folder, [&] { publish_in(folder, signature); });
  }
  return join_path(folders_.front(), release_signature_name);
}

void Publication::publish_in(const std::string& folder, const Block& signature) {
  make_directories(join_path(folder, digest_folder_name));
  // Another run may have published since this one was prepared.
  const FileLock lock = FileLock::existing(join_path(folder, digest_folder_name));
  if (!options_.output.empty()) {
    check_date(folder);
  }
  const std::string by_digest = join_path(folder, digest_signature_name(release_.digest));
  const Buffer bytes =
      append_signature(options_.append ? read_published_signature(by_digest) : Buffer(), signature);
  if (const std::string keyring = keyring_for(folder).text(); !keyring.empty()) {
    write_file(join_path(folder, release_keyring_name), as_bytes(keyring));
  }
  write_file(by_digest, bytes);
  for (const ReleaseMark& replaced : last_signed(folder)) {
    ::utimensat(AT_FDCWD, join_path(folder, digest_signature_name(replaced.digest)).c_str(), nullptr, 0);
  }
  write_file(join_path(folder, release_signature_name), bytes);
  prune_digest_names(folder, release_.digest,
                     modified_time(join_path(folder, release_signature_name)) - options_.keep);

  if (const std::size_t count = decode_signatures(bytes).blocks.size();
      count < signers_needed_ && folder == folders_.front()) {
    warnings_.push_back(concat("it has ", count, " of the ", signers_needed_,
                               " signatures that the keyring asks for; the others sign with --append"));
  }
}

} // namespace spxsign
