#include "core/trust/decision.hpp"

#include "core/base/text.hpp"
#include "core/trust/identity.hpp"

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
  default: return 6;
  }
}

Error out_of_scope(const PublicKey& key, const Scope& scope, std::string_view what) {
  return {Reason::scope,
          concat("key ", key.describe(), " may not sign ", what, "; its scope is ", scope.describe()),
          "have it signed by a key that may, or widen the scope if that is intended"};
}

void require_within(const Scope& scope, const PublicKey& key, const Observed& observed, Time now) {
  if (has_expired(scope.expires, now)) {
    throw Error(Reason::expired,
                concat("trust in key ", key.describe(), " expired on ", format_time(*scope.expires)),
                "get the publisher's current key or keyring, or check the clock");
  }
  if (!scope.allows(observed.kind)) {
    throw out_of_scope(key, scope, concat("anything of kind ", kind_name(observed.kind)));
  }
  if (observed.kind == Kind::deb && !scope.packages.empty()) {
    if (const std::string name = observed.package().name; !scope.allows_package(name)) {
      throw out_of_scope(key, scope, "the package " + name);
    }
  }
  if (observed.kind == Kind::release && !scope.suites.empty()) {
    const std::vector<std::string> suites = observed.suites();
    if (suites.empty() ||
        !std::ranges::all_of(suites, [&](const std::string& suite) { return scope.allows_suite(suite); })) {
      throw out_of_scope(key, scope,
                         suites.empty() ? "a release without a suite" : "the suite " + join(suites, ", "));
    }
  }
}

Error unknown_key(const Trust& trust, const Fingerprint& key) {
  if (trust.revoked.contains(key)) {
    return {Reason::revoked, concat("signed by key ", short_hex(key), ", which is revoked"),
            "get a copy that is signed by the publisher's current key"};
  }
  return {Reason::unknown, concat("signed by key ", to_hex(key), ", which is not trusted"),
          "compare the fingerprint with the publisher's, then run 'spxsign trust add' on the key or keyring"};
}

/// The entry's signing key with this fingerprint, if it is still one.
const PublicKey& signing_key(const Trust& trust, const TrustEntry& entry, const Fingerprint& key) {
  if (trust.revoked.contains(key) || !entry.mentions(key)) {
    throw unknown_key(trust, key);
  }
  if (entry.key) {
    return *entry.key;
  }
  if (entry.keyring->revoked.contains(key)) {
    throw Error(Reason::revoked,
                concat("signed by key ", short_hex(key), ", which keyring ", entry.name, " has revoked"),
                "get a copy that is signed by the publisher's current key");
  }
  const Grant* const grant = entry.keyring->current.find_signer(key);
  if (grant == nullptr) {
    throw Error(
        Reason::scope,
        concat("key ", short_hex(key), " is a root of ", entry.name, ", and roots sign only keyrings"),
        "have it signed by one of the keyring's signing keys");
  }
  return grant->key;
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

/// The verifier reports the statement, so a key that is held to some packages may not pose as another's
/// signer.
void require_true_package(const TrustEntry& entry, const Statement& statement, const Observed& observed) {
  const bool confined =
      !entry.scope.packages.empty() ||
      (entry.keyring && !entry.keyring->current.find_signer(statement.key)->scope.packages.empty());
  if (confined && statement.package && observed.package() != statement.package) {
    throw Error(Reason::altered,
                concat("is not the package ", statement.package->name, ' ', statement.package->version,
                       " that its signature names"),
                "do not use it, and tell the publisher: the signer made a false statement");
  }
}

/// Returns the key if its block counts for `entry`. Nothing is parsed before the signature and the digests
/// hold.
const PublicKey& check_block(const Trust& trust, const TrustEntry& entry, const Subject& subject,
                             const Block& block, Time now, SignatureMemo* memo) {
  const Statement& statement = block.statement;
  const PublicKey& key = signing_key(trust, entry, statement.key);
  if (!holds(block, key, memo)) {
    throw Error(Reason::invalid, concat("the signature of key ", key.describe(), " does not hold"),
                "download the file and its signature again; if it stays so, do not use them");
  }
  if (statement.kind != Kind::batch && !subject.digests.confirm(statement.digests)) {
    throw Error(Reason::altered, "contents do not match the signature",
                "download the file and its signature again; if it stays so, do not use them");
  }
  Observed observed = subject.observed;
  observed.kind = require_kind(subject, statement);
  require_authority(trust, entry, statement.key, observed, now);
  require_true_package(entry, statement, observed);
  if (subject.listed) {
    require_authority(trust, entry, statement.key, *subject.listed, now);
  }
  if (has_expired(statement.expires, now)) {
    throw Error(Reason::expired, "the signature expired on " + format_time(*statement.expires),
                "get a newer copy from the publisher, or check the clock");
  }
  require_serial_reached(entry, statement);
  require_identity(subject, block);
  return key;
}

std::size_t signers_needed(const TrustEntry& entry, const Subject& subject, Kind signed_as) {
  if (!entry.keyring) {
    return 1;
  }
  const KeyringVersion& rules = entry.keyring->current;
  return std::max(rules.needed_for(signed_as), subject.listed ? rules.needed_for(subject.listed->kind) : 1);
}

} // namespace

void require_authority(const Trust& trust, const TrustEntry& entry, const Fingerprint& key,
                       const Observed& observed, Time now) {
  const PublicKey& signer = signing_key(trust, entry, key);
  const bool research =
      signer.scheme().tier == Tier::research || (entry.keyring && entry.keyring->research_roots);
  if (research && (trust.refuse_research || !entry.experimental)) {
    throw Error(Reason::experimental,
                concat("trust in key ", signer.describe(), " rests on a research algorithm"),
                trust.refuse_research ? "apt never accepts those; the publisher must use another algorithm"
                                      : "trust it again with --experimental, if that is intended");
  }
  if (entry.keyring) {
    require_current(entry.keyring->current, now);
    require_within(entry.keyring->current.find_signer(key)->scope, signer, observed, now);
  }
  require_within(entry.scope, signer, observed, now);
}

Verified decide(const Trust& trust, const Subject& subject, const Signatures& signatures, Time now,
                SignatureMemo* memo) {
  std::vector<Error> refusals = signatures.problems;
  for (const std::shared_ptr<const TrustEntry>& entry : trust.entries) {
    std::vector<Verified::Signing> good;
    std::size_t needed = 1;
    for (const Block& block : signatures.blocks) {
      try {
        const PublicKey& key = check_block(trust, *entry, subject, block, now, memo);
        if (std::ranges::none_of(
                good, [&](const Verified::Signing& other) { return other.key.bare() == key.bare(); })) {
          good.push_back({key, block.statement});
          needed = std::max(needed, signers_needed(*entry, subject, block.statement.kind));
        }
      } catch (const Error& refusal) {
        refusals.push_back(refusal);
      }
    }
    if (good.size() >= needed) {
      return {entry, std::move(good)};
    }
    if (!good.empty()) {
      refusals.emplace_back(
          Reason::threshold,
          concat("signed by ", good.size(), " of the ", needed, " keys that ", entry->name, " asks for"),
          "another key of the keyring must sign it too, with --append");
    }
  }
  for (const Block& block : signatures.blocks) {
    refusals.push_back(unknown_key(trust, block.statement.key));
  }
  if (refusals.empty()) {
    throw Error(Reason::no_signature, "has no signature", "get its .spxsig file from the publisher");
  }
  throw Error(*std::ranges::max_element(refusals, {},
                                        [](const Error& refusal) { return closeness(refusal.reason()); }));
}

} // namespace spxsign
