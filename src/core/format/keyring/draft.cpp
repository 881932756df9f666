#include "core/format/keyring/draft.hpp"

#include "core/base/text.hpp"
#include "core/format/keyring/catching_up.hpp"

#include <algorithm>

namespace spxsign {
namespace {

void require_fit(const KeyringVersion& version) {
  if (const std::optional<std::string> flaw = version.flaw()) {
    throw Error(Reason::usage, "the keyring would be unfit: " + *flaw,
                "add a new root before removing an old one, or lower the threshold; give each key one role");
  }
}

void require_unrevoked(const KeyringVersion& version, const PublicKey& key) {
  if (version.revoked.contains(key.fingerprint())) {
    throw Error(Reason::revoked, concat("key ", key.describe(), " is revoked, and that cannot be undone"),
                "make a new key");
  }
}

std::size_t erase_key(KeyringVersion& version, const Fingerprint& key) {
  return std::erase_if(version.roots, [&](const PublicKey& root) { return root.fingerprint() == key; }) +
         std::erase_if(version.signers, [&](const Grant& signer) { return signer.key.fingerprint() == key; });
}

} // namespace

Draft::Draft(KeyringVersion first) : next_{std::move(first), {}} { require_fit(next_.version); }

Draft::Draft(KeyringFile published) : published_(std::move(published)) {
  const Keyring state = adopt_keyring(published_);
  next_.version = state.current;
  next_.version.serial += 1;
  next_.version.previous = state.anchor;
}

Draft Draft::decode(ByteView bytes) {
  DocumentReader fields(bytes, {draft_format, keyring_format, revocation_format});
  KeyringFile file = fields.enter(draft_format) ? KeyringFile::read(fields) : KeyringFile();
  if (file.versions.empty()) {
    throw Error(Reason::malformed, "is not a keyring draft",
                "run 'spxsign keyring discard'; the next edit opens a new one");
  }
  SignedVersion next = std::move(file.versions.back());
  file.versions.pop_back();
  Draft draft = file.versions.empty() ? Draft(KeyringVersion(next.version)) : Draft(std::move(file));

  // What a holder is shown as the change is only true if the draft follows its base, and hides nothing.
  const KeyringVersion& opened = draft.version();
  const KeyringVersion& edited = next.version;
  const bool follows = draft.base() == nullptr ? edited.serial == 1 && !edited.previous
                                               : edited.id == opened.id && edited.serial == opened.serial &&
                                                     edited.previous == opened.previous;
  if (!follows || !std::ranges::includes(edited.revoked, opened.revoked)) {
    throw Error(Reason::conflict, "does not follow from the keyring that it carries",
                "do not sign it; run 'spxsign keyring discard', and make the edits again");
  }
  draft.next_ = std::move(next);
  return draft;
}

std::string Draft::text() const {
  return draft_format.start().text() + KeyringFile{published_.versions, {}}.text() +
         KeyringFile{{next_}, published_.revocations}.text();
}

const KeyringVersion* Draft::base() const {
  return published_.versions.empty() ? nullptr : &published_.versions.back().version;
}

Fingerprint Draft::origin() const {
  return (base() != nullptr ? published_.versions.front() : next_).version.fingerprint();
}

void Draft::carry(const KeyringFile& published) {
  for (const Revocation& revocation : published.revocations) {
    if (!published_.self_revoked().contains(revocation.key().fingerprint())) {
      published_.revocations.push_back(revocation);
    }
  }
  for (const Block& signature : published.versions.at(count_anchors(published) - 1).signatures) {
    add_spare(published_, signature);
  }
}

KeyringFile Draft::lasting() const {
  KeyringFile file = published_;
  file.versions.resize(count_anchors(file));
  return file;
}

void Draft::require_room() const {
  std::size_t largest_signature = 0;
  for (const PublicKey& root : version().roots) {
    largest_signature = std::max(largest_signature, root.scheme().signature_size);
  }
  // A signature has a short statement too, and folded base64 takes less than 3 bytes for 2.
  const std::size_t size = version().text().size() + version().threshold * (largest_signature + kib) * 3 / 2;
  // The next version replaces this one, unless this is an anchor: then both must fit, with some to spare.
  const bool is_anchor = base() == nullptr || changes_roots();
  if (lasting().text().size() + (is_anchor ? 2 * size + mib : size) > keyring_file_limit) {
    throw Error(Reason::limit,
                concat(is_anchor ? "would leave no room for a later version within" : "would exceed",
                       " the limit of ", size_text(keyring_file_limit), " for a keyring"),
                "take out keys or patterns, or start a new keyring while this one can still be renewed");
  }
}

bool Draft::edit(const std::function<void(KeyringVersion&)>& change) {
  KeyringVersion edited = next_.version;
  change(edited);
  require_fit(edited);
  if (edited.text() == next_.version.text()) {
    return false;
  }
  next_ = {std::move(edited), {}};
  return true;
}

const PublicKey* Draft::find_root(const Fingerprint& key) const {
  const PublicKey* const root = version().find_root(key);
  return root != nullptr || base() == nullptr ? root : base()->find_root(key);
}

const PublicKey& Draft::require_root(const Fingerprint& key) const {
  if (const PublicKey* const root = find_root(key)) {
    return *root;
  }
  throw Error(Reason::unknown, concat("key ", short_hex(key), " is not a root of keyring ", version().name),
              "'spxsign keyring status' shows whose signatures count");
}

void Draft::add_signature(const Block& signature) {
  const PublicKey& root = require_root(signature.statement.key);
  if (!holds(signature, root)) {
    throw Error(Reason::invalid, concat("the signature of root ", root.describe(), " does not hold"),
                "get it from its holder again");
  }
  if (!attests(signature, root, Kind::keyring, Digests::of(as_bytes(version().text())))) {
    throw Error(Reason::altered, concat("root ", root.describe(), " signed something else than this draft"),
                "an edit voids earlier signatures: send the holder the current draft");
  }
  std::erase_if(next_.signatures, [&](const Block& old) { return old.statement.key == root.fingerprint(); });
  next_.signatures.push_back(signature);
}

std::vector<Draft::Approval> Draft::approvals() const {
  // A root whose own revocation travels with the keyring would not count for clients either.
  const Revoked revoked = published_.self_revoked();
  std::vector<Approval> all;
  if (changes_roots()) {
    all.push_back({base(), approving_roots(next_, *base(), revoked)});
  }
  all.push_back({&version(), approving_roots(next_, version(), revoked)});
  return all;
}

std::optional<KeyringFile> Draft::finished() const {
  if (!std::ranges::all_of(approvals(), &Approval::is_enough)) {
    return std::nullopt;
  }
  require_room();
  KeyringFile file = lasting();
  file.versions.push_back(next_);
  static_cast<void>(adopt_keyring(file)); // Nothing is published that a client would refuse.
  drop_stranding_revocations(file);
  return file;
}

void add_root(KeyringVersion& version, const PublicKey& key) {
  require_unrevoked(version, key);
  if (version.find_root(key.fingerprint()) == nullptr) {
    version.roots.push_back(key);
  }
}

void add_signer(KeyringVersion& version, const Grant& grant) {
  require_unrevoked(version, grant.key);
  const auto known = std::ranges::find(version.signers, grant.key.fingerprint(),
                                       [](const Grant& signer) { return signer.key.fingerprint(); });
  if (known != version.signers.end()) {
    *known = grant;
  } else {
    version.signers.push_back(grant);
  }
}

const Grant& require_signer(const KeyringVersion& version, const Fingerprint& key) {
  if (const Grant* const grant = version.find_signer(key)) {
    return *grant;
  }
  throw Error(Reason::usage, concat("key ", short_hex(key), " is no signing key of the keyring"),
              "'spxsign keyring status' shows its keys; a new one is added by its .pub file");
}

void remove_key(KeyringVersion& version, const Fingerprint& key) {
  if (erase_key(version, key) == 0) {
    throw Error(Reason::usage, concat("key ", short_hex(key), " is not in the keyring"),
                "'spxsign keyring status' shows its keys");
  }
}

void revoke_key(KeyringVersion& version, const Fingerprint& key) {
  erase_key(version, key);
  version.revoked.insert(key);
}

} // namespace spxsign
