#include "tool/trust/describe.hpp"

#include "core/base/failure.hpp"
#include "core/base/text.hpp"
#include "core/format/keyring/certificates.hpp"

#include <algorithm>

namespace spxsign {
namespace {

/// A later release may carry keys that this one cannot name. That must not keep a store from being listed.
std::vector<OpenPgpCertificate> shown_certificates(const KeyringVersion& version) {
  std::vector<OpenPgpCertificate> all{{.fingerprint = "unreadable"}};
  failure_among({Reason::malformed}, [&] { all = list_certificates(version.openpgp); });
  return all;
}

} // namespace

Json key_json(const PublicKey& key) {
  Json details;
  details.set("fingerprint", to_hex(key.fingerprint())).set("algorithm", key.scheme().name);
  return details.set("label", key.label.empty() ? std::nullopt : std::optional(key.label));
}

Json scope_json(const Scope& scope) {
  std::vector<std::string_view> kinds;
  kinds.reserve(scope.kinds.size());
  for (const Kind kind : scope.kinds) {
    kinds.push_back(kind_name(kind));
  }
  return Json()
      .set("kinds", kinds)
      .set("packages", scope.packages)
      .set("suites", scope.suites)
      .set("expires", scope.expires);
}

Json keyring_json(const KeyringVersion& version) {
  const auto list = [](const auto& items, const auto& spell) {
    std::vector<decltype(spell(*items.begin()))> spelled;
    std::ranges::transform(items, std::back_inserter(spelled), spell);
    return spelled;
  };
  Json needed;
  for (const Kind kind : delegable_kinds) {
    needed.set(kind_name(kind), version.needed_for(kind));
  }
  Json details;
  details.set("fingerprint", to_hex(version.fingerprint()))
      .set("id", to_hex(version.id))
      .set("keyring", version.name);
  details.set("serial", version.serial).set("expires", version.expires).set("threshold", version.threshold);
  details.set("roots", list(version.roots, key_json));
  details.set("signers", list(version.signers, [](const Grant& grant) {
                return key_json(grant.key).set("scope", scope_json(grant.scope));
              }));
  details.set("format", version.format());
  details.set("openpgp", list(shown_certificates(version), [](const OpenPgpCertificate& each) {
                return Json()
                    .set("fingerprint", each.fingerprint)
                    .set("subkeys", each.subkeys)
                    .set("user", each.user);
              }));
  if (version.log_policy) {
    details.set("log_policy", version.log_policy->lines);
  }
  details.set("extensions", list(version.extensions, [](const Extensions::value_type& field) {
                return Json().set("name", field.first).set("value", field.second);
              }));
  return details.set("signers_needed", needed)
      .set("revoked_keys", list(version.revoked, [](const Fingerprint& key) { return to_hex(key); }));
}

std::string entry_line(const TrustEntry& entry) {
  return entry.keyring
             ? concat("keyring ", to_hex(entry.fingerprint()), " version ", entry.keyring->current.serial)
             : "key " + entry.key->describe_fully();
}

Json entry_json(const TrustEntry& entry) {
  Json details;
  details.set("name", entry.name).set("type", entry.keyring ? "keyring" : "key");
  details.merge(entry.keyring ? keyring_json(entry.keyring->current) : key_json(*entry.key));
  if (entry.keyring) {
    details.set("origin", to_hex(entry.keyring->origin));
  }
  return details.set("scope", scope_json(entry.scope)).set("enrolment_only", entry.enrolment_only);
}

void show_key(Console& console, const PublicKey& key) {
  console.field("Fingerprint", to_hex(key.fingerprint()));
  console.field("Algorithm", concat(key.scheme().name, " (", tier_name(key.scheme().tier), " tier)"));
  if (!key.label.empty()) {
    console.field("Label", key.label);
  }
  if (key.rehearsal) {
    console.field("Rehearsal", "yes, so it is never trusted");
  }
}

void show_keyring(Console& console, const KeyringVersion& version) {
  console.field("Keyring", concat(version.name, ", version ", version.serial));
  console.field("Fingerprint", to_hex(version.fingerprint()));
  console.field("Id", to_hex(version.id));
  console.field("Expires", format_time(version.expires));
  console.field("Threshold", concat(version.threshold, " of ", count_of(version.roots.size(), "root")));
  for (const PublicKey& root : version.roots) {
    console.field("Root", root.describe_fully());
  }
  for (const Grant& signer : version.signers) {
    console.field("Signing key", signer.key.describe_fully());
    console.field("  may sign", signer.scope.describe());
  }
  for (const auto& [kind, count] : version.signers_needed) {
    console.field("Signers", concat(count, " for kind ", kind_name(kind)));
  }
  for (const Fingerprint& key : version.revoked) {
    console.field("Revoked", to_hex(key));
  }
  for (const OpenPgpCertificate& certificate : shown_certificates(version)) {
    console.field("OpenPGP", certificate.describe());
  }
  for (const std::string& line : version.log_policy.value_or(LogPolicy()).lines) {
    console.field("Log policy", line);
  }
  for (const auto& [name, value] : version.extensions) {
    console.field(name, value);
  }
}

} // namespace spxsign
