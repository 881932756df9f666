#include "core/trust/permission.hpp"

#include "core/base/text.hpp"
#include "core/trust/upload.hpp"

#include <algorithm>

namespace spxsign {
namespace {

Error out_of_scope(const PublicKey& key, const Scope& scope, std::string_view what) {
  return {Reason::scope,
          concat("key ", key.describe(), " may not sign ", what, "; its scope is ", scope.describe()),
          "have it signed by a key that may, or widen the scope if that is intended"};
}

} // namespace

void require_within(const Scope& scope, const PublicKey& key, const Observed& observed, Time now) {
  if (has_expired(scope.expires, now)) {
    throw Error(Reason::expired,
                concat("trust in key ", key.describe(), " expired on ", format_time(*scope.expires)),
                "get the publisher's current key or keyring, or check the clock");
  }
  // Whoever may sign some packages may sign their sources too.
  const bool as_package = !scope.packages.empty() && scope.allows(Kind::deb) && is_in_upload(observed);
  if (!scope.allows(observed.kind) && !as_package) {
    throw out_of_scope(key, scope, concat("anything of kind ", kind_name(observed.kind)));
  }
  if (observed.kind == Kind::deb && !scope.packages.empty()) {
    if (const std::string name = observed.package().name; !scope.allows_package(name)) {
      throw out_of_scope(key, scope, "the package " + name);
    }
  }
  for (const std::string& source :
       scope.packages.empty() ? std::vector<std::string>() : source_packages(observed)) {
    if (source.empty() || !scope.allows_package(source)) {
      throw out_of_scope(key, scope,
                         source.empty() ? "an upload with no usable Source" : "the source package " + source);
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

void require_authority(const Trust& trust, const TrustEntry& entry, const Fingerprint& key,
                       const Observed& observed, Time now) {
  const PublicKey& signer = signing_key(trust, entry, key);
  const bool research =
      signer.scheme().tier == Tier::research || (entry.keyring && entry.keyring->research_roots);
  const bool for_apt = trust.refuse_research || observed.kind == Kind::release;
  if (research && (for_apt || !entry.experimental)) {
    throw Error(Reason::experimental,
                concat("trust in key ", signer.describe(), " rests on a research algorithm"),
                for_apt ? "apt never accepts those; the publisher must use another algorithm"
                        : "trust it again with --experimental, if that is intended");
  }
  if (entry.keyring) {
    require_current(entry.keyring->current, now);
    require_within(entry.keyring->current.find_signer(key)->scope, signer, observed, now);
  }
  require_within(entry.scope, signer, observed, now);
}

} // namespace spxsign
