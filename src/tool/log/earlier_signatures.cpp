#include "tool/log/earlier_signatures.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/format/document/identify.hpp"
#include "repo/debian/examine.hpp"
#include "repo/log/documents.hpp"
#include "repo/os/file/path.hpp"
#include "repo/publish/signature_folder.hpp"
#include "repo/text/tidy.hpp"
#include "tool/trust/trusted.hpp"

#include <algorithm>

namespace spxsign {
namespace {

bool is_keyring_or_revocation(const std::string& path) {
  if (file_type(path) != FileType::regular) {
    return false;
  }
  SecretBuffer start(identifying_start);
  start.truncate(read_fully(InputFile::regular(path).source(), start.span()));
  const std::string format = saved_format(start.view());
  return format == keyring_format.type || format == revocation_format.type;
}

/// Nothing for a file of revocations alone. Throws for a keyring that its roots have not signed.
std::optional<Keyring> add_documents(EarlierSignatures& found, const KeyringFile& file) {
  std::optional<Keyring> keyring = file.versions.empty() ? std::nullopt : std::optional(adopt_keyring(file));
  add_document_signatures(found.documents, file);
  return keyring;
}

} // namespace

EarlierSignatureFinder::EarlierSignatureFinder(const TrustChoice& choice, Time now)
    : trust_(choice), keys_are_named_(!choice.files.empty()), now_(now) {}

std::vector<std::pair<std::string, std::function<EarlierSignatures()>>>
EarlierSignatureFinder::find(const std::string& operand) {
  const std::string name = base_name(operand);
  if (!is_directory(operand) && name != "Release" && name != "InRelease" && name != release_signature_name) {
    return {{operand, [this, operand] { return of_file(operand); }}};
  }
  const std::string place = name == release_signature_name ? directory_of(operand) : operand;
  // A countersigner's folder has signatures, and no release.
  const bool is_bare = is_directory(place) && exists(join_path(place, release_signature_name)) &&
                       release_files_in(place).empty();
  std::vector<std::pair<std::string, std::function<EarlierSignatures()>>> found;
  for (const SuiteFolder& suite : is_bare ? std::vector{SuiteFolder{.folder = place}} : suites_.find(place)) {
    found.emplace_back(suite.folder, [this, suite] { return of_suite(suite); });
  }
  return found;
}

EarlierSignatures EarlierSignatureFinder::of_file(const std::string& operand) {
  const std::string path = without_suffix(operand, signature_suffix);
  const std::string beside = concat(path, signature_suffix);
  EarlierSignatures found{.name = operand};
  if (!exists(beside) && is_keyring_or_revocation(operand)) {
    add_documents(found, KeyringFile::decode(read_trust_file(operand).view()));
    return found;
  }
  if (!exists(beside) && exists(path)) {
    throw Error(Reason::no_signature, "has no signature: there is no " + beside, "sign it, with --log");
  }
  found.files = {beside};
  std::optional<Digests> digests;
  if (path == operand || exists(path)) {
    digests = examine_file(InputFile::regular(path), {.with_sha512 = true}).digests;
  }
  sift(found, read_signatures_beside(path), {},
       [&](const Statement& statement) { return !digests || digests->confirm(statement.digests); });
  return found;
}

EarlierSignatures EarlierSignatureFinder::of_suite(const SuiteFolder& suite) {
  const std::string current = join_path(suite.folder, release_signature_name);
  const std::optional<Sha256Digest> release =
      suite.release_files.empty() ? std::nullopt : std::optional(read_release(suite).digest);
  EarlierSignatures found{.name = suite.folder, .suite_folder = suite.folder};
  sift(found, read_signatures(current), read_published_keyring(suite.folder),
       [&](const Statement& statement) {
         return statement.kind == Kind::release && (!release || release == statement.digests.sha256);
       });
  const std::string by_digest =
      join_path(suite.folder, digest_signature_name(found.blocks.front().statement.digests.sha256));
  found.files = exists(by_digest) ? std::vector{by_digest, current} : std::vector{current};
  return found;
}

void EarlierSignatureFinder::sift(EarlierSignatures& found, const Signatures& signatures,
                                  const KeyringFile& keyring, const ContentsTest& is_about_contents) {
  Trust trust = trust_.concerning(signatures);
  trust.revoked.merge(keyring.self_revoked());
  // Whoever can put a signature beside a release can put a keyring there, so it only counts if none was
  // named.
  if (std::optional<Keyring> published = add_documents(found, keyring); published && !keys_are_named_) {
    trust.entries.push_back(std::make_shared<TrustEntry>(TrustEntry{.keyring = std::move(published)}));
  }
  found.left_out = signatures.problems;
  for (const Block& block : signatures.blocks) {
    const Statement& statement = block.statement;
    const std::optional<Error> refusal = refusal_of([&] {
      const std::string whose = "the signature of key " + short_hex(statement.key);
      if ((!is_file_kind(statement.kind) && statement.kind != Kind::release) ||
          !is_about_contents(statement)) {
        throw Error(Reason::altered, whose + " is about other contents", "sign it again, with --log");
      }
      if (has_expired(statement.expires, now_)) {
        throw Error(Reason::expired, concat(whose, " expired on ", format_time(*statement.expires)),
                    "sign it again, with --log");
      }
      if (!check_signature(block, trust)) {
        found.unknown_keys.insert(statement.key);
      }
    });
    if (refusal) {
      found.left_out.push_back(*refusal);
    } else {
      found.blocks.push_back({.statement = statement, .text = block.text, .evidence = block.evidence});
    }
  }
  if (found.blocks.empty()) {
    throw Error(found.left_out.front());
  }
}

bool EarlierSignatureFinder::check_signature(const Block& block, const Trust& trust) {
  const Fingerprint& signer = block.statement.key;
  const PublicKey* key = nullptr;
  bool is_revoked = trust.revoked.contains(signer);
  for (const std::shared_ptr<const TrustEntry>& entry : trust.entries) {
    is_revoked = is_revoked || (entry->keyring && entry->keyring->revoked.contains(signer));
    for (const PublicKey* const each : entry->keys()) {
      key = each->fingerprint() == signer ? each : key;
    }
  }
  if (is_revoked) {
    throw Error(Reason::revoked, concat("key ", short_hex(signer), " is revoked"),
                "see 'spxsign log reissue --help'");
  }
  if (key == nullptr && keys_are_named_) {
    throw Error(Reason::unknown, concat("key ", short_hex(signer), " is not among those that -p names"),
                "name that key too, if it is yours");
  }
  if (key != nullptr && !holds(block, *key, &memo_)) {
    throw Error(Reason::invalid, concat("the signature of key ", short_hex(signer), " does not hold"),
                "sign it again, with --log");
  }
  return key != nullptr;
}

} // namespace spxsign
