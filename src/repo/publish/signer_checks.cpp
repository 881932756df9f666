#include "repo/publish/signer_checks.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/format/keyring/catching_up.hpp"
#include "core/format/keyring/following.hpp"
#include "core/trust/decision.hpp"
#include "core/trust/release_rules.hpp"
#include "repo/publish/openpgp.hpp"

#include <algorithm>

namespace spxsign {
namespace {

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

void check_keyring(const Proposal& proposal, const Keyring& keyring, const KeyringFile& published,
                   Advice& advice) {
  const Time now = proposal.now;
  const auto watch = [&](std::string_view what, std::optional<Time> expires) {
    if (!has_expired(expires, now) && has_expired(expires, now + expiry_warning)) {
      advice.cautions.push_back(
          concat(what, " expires in ", describe_span(*expires - now), ", on ", format_time(*expires)));
    }
  };
  watch("the keyring", keyring.current.expires);
  for (const Grant& grant : keyring.current.signers) {
    watch("key " + grant.key.describe(), grant.scope.expires);
  }
  if (!published.versions.empty() && !is_same_keyring(keyring, published)) {
    advice.lock_out(Reason::conflict, "sooner or later, the clients of the old keyring",
                    concat("its keyring replaces an unrelated one, ", published.versions.back().version.name,
                           ", of which they will hear no renewal or revocation any more"),
                    "give a later version of that keyring with --keyring");
  }
}

/// Why a client with `entry` would count `key` under none of the release's paths.
std::optional<Error> refusal_of_key(const Proposal& proposal, const Trust& trust, const TrustEntry& entry,
                                    const Fingerprint& key) {
  std::optional<Error> first;
  for (const std::string& path : proposal.paths) {
    const std::optional<Error> refusal = refusal_of(
        [&] { require_authority(trust, entry, key, observe_release(proposal.release, path), proposal.now); });
    if (!refusal) {
      return std::nullopt;
    }
    first = first.value_or(*refusal);
  }
  return first;
}

void require_counted(const Proposal& proposal, const Trust& trust, const TrustEntry& entry,
                     const PublicKey& key) {
  if (!entry.mentions(key.fingerprint())) {
    throw Error(Reason::unknown, concat("key ", key.describe(), " is not in the keyring ", entry.name),
                "sign with a key that is, or give a newer keyring with --keyring");
  }
  if (const std::optional<Error> refusal = refusal_of_key(proposal, trust, entry, key.fingerprint())) {
    throw Error(refusal->reason(), "clients would refuse it: " + refusal->cause(),
                "sign with another key, or give a newer keyring with --keyring");
  }
}

/// The keys whose current signatures the release will have.
std::set<Fingerprint> coming_signers(const Proposal& proposal, const std::string& folder,
                                     const std::optional<LogPolicy>& policy) {
  std::set<Fingerprint> signers;
  for (const PublicKey& key : proposal.keys) {
    signers.insert(key.fingerprint());
  }
  const Buffer to_keep =
      proposal.options.append ? signatures_to_keep(folder, proposal.release.digest) : Buffer();
  for (const Block& kept : decode_signatures(to_keep).blocks) {
    if (!has_expired(kept.statement.expires, proposal.now) && !proof_refusal(policy, kept)) {
      signers.insert(kept.statement.key);
    }
  }
  return signers;
}

/// Puts the question to the decision, as the keyring's clients will.
void check_quorum(const Proposal& proposal, const Trust& trust, const std::set<Fingerprint>& signers,
                  Advice& advice) {
  std::vector<Acceptance> votes;
  votes.reserve(signers.size());
  for (const Fingerprint& key : signers) {
    votes.push_back({key, proposal.now});
  }
  for (const std::string& path : proposal.paths) {
    const std::optional<Error> refusal = refusal_of(
        [&] { decide_again(trust, Subject::of_release(proposal.release, {.path = path}), votes); });
    if (refusal && refusal->reason() == Reason::threshold) {
      advice.lock_out(Reason::threshold, "the keyring's clients", "it is " + refusal->cause(),
                      "give -k once for each key, or have the others sign with --append");
    } else if (refusal) {
      advice.lock_out(refusal->reason(), "clients that ask for " + path, refusal->cause(), refusal->hint());
    }
  }
}

/// A client may trust nothing but a key that signed last time. `trust` has the keyring, if there is one.
void check_continuity(const Proposal& proposal, const Trust& trust, const std::set<Fingerprint>& signers,
                      const Statement& last, Advice& advice) {
  if (signers.contains(last.key)) {
    return;
  }
  const TrustEntry* const keyring = trust.entries.empty() ? nullptr : trust.entries.front().get();
  const bool clients_follow =
      keyring != nullptr && last.keyring && last.keyring->id == keyring->keyring->current.id;
  const bool still_counts = keyring != nullptr ? !refusal_of_key(proposal, trust, *keyring, last.key)
                                               : !trust.revoked.contains(last.key);
  const std::string who = "clients that rely on key " + short_hex(last.key);
  if (last.digests.sha256 == proposal.release.digest && !has_expired(last.expires, proposal.now) &&
      still_counts && !proposal.options.append) {
    advice.lock_out(Reason::unknown, who,
                    concat("this drops the good signature of key ", short_hex(last.key)),
                    "give --append to keep it");
  } else if (!clients_follow) {
    advice.lock_out(
        Reason::unknown, who,
        concat("the last release was signed by key ", short_hex(last.key), ", and this one is not"),
        keyring != nullptr ? "sign with both keys until every client trusts the keyring"
                           : "give --keyring if clients trust a keyring; else sign with both keys until they "
                             "trust the new one");
  }
}

} // namespace

std::optional<Error> proof_refusal(const std::optional<LogPolicy>& policy, const Block& block) {
  return policy ? refusal_of([&] { return require_inclusion(*policy, block); }) : std::nullopt;
}

KeyringFile keyring_to_publish(const Proposal& proposal, const std::string& folder) {
  KeyringFile file = read_published_keyring(folder);
  if (!proposal.options.keyring.versions.empty()) {
    require_not_superseded(proposal.options.keyring, file);
    file.versions = proposal.options.keyring.versions;
  }
  for (const Revocation& revocation : proposal.options.keyring.revocations) {
    const auto key_of = [](const Revocation& each) { return each.key().fingerprint(); };
    if (std::ranges::count(file.revocations, key_of(revocation), key_of) == 0) {
      file.revocations.push_back(revocation);
    }
  }
  drop_stranding_revocations(file);
  return file;
}

std::optional<KeyringVersion> check_signers(const Proposal& proposal, const std::string& folder,
                                            Advice& advice) {
  const KeyringFile file = keyring_to_publish(proposal, folder);
  const std::set<Fingerprint> signers = coming_signers(
      proposal, folder, file.versions.empty() ? std::nullopt : file.versions.back().version.log_policy);
  Trust trust{.revoked = file.self_revoked()};
  std::optional<KeyringVersion> current;
  if (file.versions.empty()) {
    for (const PublicKey& key : proposal.keys) {
      require_counted(proposal, trust, {.key = key}, key);
    }
  } else {
    Keyring keyring = adopt_keyring(file);
    current = keyring.current;
    // The new signatures have no proofs yet. Publication::judge_proofs judges them once they are made.
    keyring.current.log_policy.reset();
    trust.entries = {
        std::make_shared<TrustEntry>(TrustEntry{.name = keyring.current.name, .keyring = keyring})};
    for (const PublicKey& key : proposal.keys) {
      require_counted(proposal, trust, *trust.entries.front(), key);
    }
    check_keyring(proposal, keyring, read_published_keyring(folder), advice);
    if (const std::optional<Error> stranded = find_stranded(file, trust.revoked)) {
      advice.lockouts.push_back(*stranded);
    }
    check_quorum(proposal, trust, signers, advice);
    if (!keyring.current.openpgp.empty()) {
      check_carried_certificates(proposal, keyring.current.openpgp, advice);
    }
  }
  for (const Block& last : last_signed(folder)) {
    check_continuity(proposal, trust, signers, last.statement, advice);
  }
  return current;
}

} // namespace spxsign
