#include "core/trust/decision.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/trust/identity.hpp"
#include "core/trust/upload.hpp"

#include <algorithm>

namespace spxsign {
namespace {

/// How far a block got before it was refused. The refusal that got furthest is the one worth telling.
int closeness(Reason reason) {
  switch (reason) {
  case Reason::unknown: return 0;
  case Reason::unsupported: return 1;
  case Reason::garbled:
  case Reason::limit: return 2;
  case Reason::revoked: return 3;
  case Reason::invalid: return 4;
  case Reason::altered: return 5;
  case Reason::threshold: return 7;
  case Reason::unlogged: return 8; // With its proof, the signature might have met the threshold.
  default: return 6;
  }
}

void require_serial_reached(const TrustEntry& entry, const Statement& statement) {
  if (entry.keyring && statement.keyring && statement.keyring->id == entry.keyring->current.id &&
      statement.keyring->serial > entry.keyring->current.serial) {
    throw Error(Reason::outdated,
                concat("signed under version ", statement.keyring->serial, " of keyring ", entry.name,
                       ", but only version ", entry.keyring->current.serial, " is to be had"),
                "get the current keyring from the publisher and run 'spxsign trust update'");
  }
}

bool is_held_to_packages(const TrustEntry& entry, const Fingerprint& key) {
  return !entry.scope.packages.empty() ||
         (entry.keyring && !entry.keyring->current.find_signer(key)->scope.packages.empty());
}

/// `verify` prints the package that the statement names. So a key that may sign only some packages must not
/// name another there.
void require_true_package(const TrustEntry& entry, const Statement& statement, const Observed& observed) {
  if (is_held_to_packages(entry, statement.key) && statement.package &&
      observed.package() != statement.package) {
    throw Error(Reason::altered,
                concat("is not the package ", statement.package->name, ' ', statement.package->version,
                       " that its signature names"),
                "do not use it, and tell the publisher: the signer made a false statement");
  }
}

/// One key's word for the subject, and the time at which it is judged.
struct Vote {
  Fingerprint key;
  Time time;
  /// The statement's text, with whatever proves that it is in a log.
  const Block& logged;
  /// Null in `decide_again`, which has only the record that a signature once passed.
  const Block* block = nullptr;
};

/// A vote that counts.
struct Counted {
  const PublicKey* key;
  const Block* block;
  Kind kind;
  std::optional<ReleaseMark> mark;
  std::optional<Inclusion> inclusion;
};

void require_genuine(const Subject& subject, const Block& block, const PublicKey& key, SignatureMemo* memo) {
  if (!holds(block, key, memo)) {
    throw Error(Reason::invalid, concat("the signature of key ", key.describe(), " does not hold"),
                "download the file and its signature again; if it stays so, do not use them");
  }
  if (block.statement.kind != Kind::batch && !subject.digests.confirm(block.statement.digests)) {
    throw Error(Reason::altered, "contents do not match the signature",
                "download the file and its signature again; if it stays so, do not use them");
  }
}

void require_unexpired(const Statement& statement, Time now) {
  if (has_expired(statement.expires, now)) {
    throw Error(Reason::expired, "the signature expired on " + format_time(*statement.expires),
                "get a newer copy from the publisher, or check the clock");
  }
}

/// Every rule for one vote under one entry. No package is parsed before the signature and the digests hold.
Counted count_vote(const Trust& trust, const TrustEntry& entry, const Subject& subject, const Vote& vote,
                   SignatureMemo* memo) {
  const PublicKey& key = signing_key(trust, entry, vote.key);
  const Block* const block = vote.block;
  Observed observed = subject.observed;
  if (block != nullptr) {
    require_genuine(subject, *block, key, memo);
    observed.kind = require_kind(subject, block->statement);
    observed.signed_name = block->statement.name;
  }
  require_authority(trust, entry, vote.key, observed, vote.time);
  if (subject.listed) {
    // Whoever signed a package or an archive did not look for a list in it.
    if (observed.kind != Kind::file) {
      throw Error(Reason::kind, "its list was signed as a package or an archive", "get the publisher's list");
    }
    Observed listed = *subject.listed;
    listed.list = &observed;
    require_authority(trust, entry, vote.key, listed, vote.time);
  }
  if (block != nullptr) {
    require_true_package(entry, block->statement, observed);
    require_unexpired(block->statement, vote.time);
    require_serial_reached(entry, block->statement);
    require_identity(subject, *block);
  }
  Counted counted{&key, block, observed.kind};
  if (subject.release) {
    subject.release->require_wanted();
    if (block != nullptr) {
      subject.release->require_place(block->statement);
      counted.mark = subject.release->require_timely(trust, entry, block->statement, vote.time);
    }
  }
  if (entry.keyring && entry.keyring->current.log_policy) {
    counted.inclusion = require_inclusion(*entry.keyring->current.log_policy, vote.logged);
  }
  return counted;
}

std::size_t signers_needed(const TrustEntry& entry, const Subject& subject,
                           const std::vector<Counted>& votes) {
  std::size_t needed = 1;
  if (entry.keyring) {
    const KeyringVersion& rules = entry.keyring->current;
    needed = subject.listed ? rules.needed_for(subject.listed->kind) : needed;
    for (const Counted& vote : votes) {
      needed = std::max(needed, rules.needed_for(vote.kind));
      // A key that signs an upload by its right to sign packages needs as many others as a package does.
      if (is_held_to_packages(entry, vote.key->fingerprint()) &&
          (is_in_upload(subject.observed) || (subject.listed && is_in_upload(*subject.listed)))) {
        needed = std::max(needed, rules.needed_for(Kind::deb));
      }
    }
  }
  return needed;
}

bool meets_pin(const Trust& trust, const TrustEntry& entry, const std::vector<Counted>& votes) {
  return !trust.pin || entry.has_fingerprint(*trust.pin) ||
         std::ranges::any_of(votes,
                             [&](const Counted& vote) { return vote.key->fingerprint() == trust.pin; });
}

struct EntryVotes {
  std::shared_ptr<const TrustEntry> entry;
  std::vector<Counted> votes;
};

/// The first entry under which enough different keys vouch for the subject. `refusals` has what is wrong with
/// the signatures that gave no vote.
EntryVotes find_quorum(const Trust& trust, const Subject& subject, const std::vector<Vote>& votes,
                       std::vector<Error> refusals, SignatureMemo* memo) {
  std::optional<Error> not_pinned;
  for (const std::shared_ptr<const TrustEntry>& entry : trust.entries) {
    std::vector<Counted> good;
    for (const Vote& vote : votes) {
      if (const std::optional<Error> refusal = input_failure_of([&] {
            const Counted counted = count_vote(trust, *entry, subject, vote, memo);
            if (std::ranges::none_of(
                    good, [&](const Counted& other) { return other.key->bare() == counted.key->bare(); })) {
              good.push_back(counted);
            }
          })) {
        refusals.push_back(*refusal);
      }
    }
    if (good.empty()) {
      continue;
    }
    if (const std::size_t needed = signers_needed(*entry, subject, good); good.size() < needed) {
      refusals.emplace_back(
          Reason::threshold,
          concat("signed by ", good.size(), " of the ", needed, " keys that ", entry->name, " asks for"),
          "another key of the keyring must sign it too, with --append");
    } else if (meets_pin(trust, *entry, good)) {
      return {entry, std::move(good)};
    } else if (!not_pinned) {
      not_pinned = Error(Reason::unexpected,
                         concat("is vouched for by ", entry->keyring ? "keyring " : "key ",
                                to_hex(entry->fingerprint()), ", not by ", to_hex(*trust.pin)),
                         "do not use it; ask the publisher for the key and its fingerprint again");
    }
  }
  for (const Vote& vote : votes) {
    refusals.push_back(unknown_key(trust, vote.key));
  }
  if (refusals.empty()) {
    throw Error(Reason::no_signature, "has no signature", "get its .spxsig file from the publisher");
  }
  throw not_pinned.value_or(*std::ranges::max_element(
      refusals, {}, [](const Error& refusal) { return closeness(refusal.reason()); }));
}

} // namespace

Verified decide(const Trust& trust, const Subject& subject, const Signatures& signatures, Time now,
                SignatureMemo* memo) {
  std::vector<Vote> votes;
  votes.reserve(signatures.blocks.size());
  for (const Block& block : signatures.blocks) {
    votes.push_back({block.statement.key, now, block, &block});
  }
  const EntryVotes quorum = find_quorum(trust, subject, votes, signatures.problems, memo);
  std::vector<Verified::Signing> signings;
  signings.reserve(quorum.votes.size());
  for (const Counted& vote : quorum.votes) {
    signings.push_back({*vote.key, *vote.block, vote.mark, vote.inclusion});
  }
  return {quorum.entry, std::move(signings)};
}

void decide_again(const Trust& trust, const Subject& subject, const std::vector<Acceptance>& acceptances) {
  std::vector<Vote> votes;
  votes.reserve(acceptances.size());
  for (const auto& [key, time, logged] : acceptances) {
    votes.push_back({key, time, logged});
  }
  find_quorum(trust, subject, votes, {}, nullptr);
}

} // namespace spxsign
